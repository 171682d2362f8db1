/** What the page says about searches, steps and cells. */
import type { Route } from "astar-grid";
import { type Race, resultAt, type Run, stepOf } from "./race";
import type { SearchEvent } from "./recording";
import type { Moves } from "./saved-name";
import {
  ALGORITHMS,
  type Cell,
  cellText,
  CORNERS,
  FLOOR,
  HEURISTICS,
  type Search,
  TIES,
  WALL,
} from "./scene";

const COUNT = new Intl.NumberFormat("en");

export function countText(count: number): string {
  return COUNT.format(count);
}

/** At most two decimals, or three digits of a smaller number. */
export function numberText(value: number): string {
  return `${Number(value < 1 || value >= 1e9 ? value.toPrecision(3) : value.toFixed(2))}`;
}

export function titleOf({ algorithm, heuristic, weight, ties }: Search): string {
  const parts = [ALGORITHMS[algorithm] + (weight > 1 ? ` × ${weight}` : "")];
  if (heuristic !== "default") parts.push(HEURISTICS[heuristic]);
  if (ties !== "default") parts.push(TIES[ties].toLowerCase());
  return parts.join(", ");
}

export function movesText({ neighbours, corners }: Moves): string {
  if (neighbours === "hex") return "hexagons";
  const steps = neighbours === "any" ? "any angle" : `${neighbours} neighbours`;
  return corners === "never"
    ? steps
    : `${steps}, cutting corners ${CORNERS[corners].toLowerCase()}`;
}

/** What f stands for in a search. */
export function priorityText({ algorithm, weight }: Search): string {
  const special: Partial<Record<typeof algorithm, string>> = {
    bfs: "f counts the steps from the start",
    dfs: "f plays no part",
    dijkstra: "f = g",
    greedy: "f = h",
  };
  return special[algorithm] ?? `f = g + ${weight > 1 ? `${weight} × ` : ""}h`;
}

/** The sum that gives f, with as many decimals as it needs to add up. */
function sumText({ g, h, f }: SearchEvent, weight: number): string {
  const factor = weight > 1 ? `${weight} × ` : "";
  for (const decimals of [2, 3, 4]) {
    const [a, b, sum] = [g, h, f].map((value) => Number(value.toFixed(decimals)));
    const addsUp = Math.abs(a + weight * b - sum) < 1e-9;
    if (addsUp && (sum > 0 || f === 0)) return `${a} + ${factor}${b} = ${sum}`;
  }
  return `${numberText(g)} + ${factor}${numberText(h)} ≈ ${numberText(f)}`;
}

export function failureText({ status }: Route): string {
  if (status === "start-blocked") return "the start is on a wall";
  return status === "goal-blocked" ? "the goal is on a wall" : "no path";
}

/** How far a run has come, in a few words. */
export function progressText(run: Run, step: number): string {
  if (run.refusal) return "cannot run here";
  const result = resultAt(run, step);
  const expanded = `${countText(result?.expanded ?? stepOf(run, step))} expanded`;
  if (!result) return expanded;
  const found = result.status === "found" ? `cost ${numberText(result.cost)}` : failureText(result);
  return `${found} · ${expanded}`;
}

/** Whether a path is the cheapest. Real costs are summed with some rounding. */
export function verdictText(cost: number, cheapest: number): string {
  const excess = cost / cheapest - 1;
  if (cost === cheapest || Math.abs(excess) < 1e-9) return "✓ Yes";
  const share =
    Math.abs(excess) < 0.001 ? "under 0.1" : Number((100 * Math.abs(excess)).toFixed(1));
  return excess > 0 ? `✗ No, ${share}% more` : `✓ ${share}% less, any angle`;
}

/** One sentence on what a run did in a step. */
export function stepText({ scene }: Race, run: Run, raceStep: number): string {
  const name = ALGORITHMS[run.search.algorithm];
  if (run.refusal) return `${name} cannot run here: ${run.refusal}.`;
  const step = stepOf(run, raceStep);
  const result = resultAt(run, step);
  const taken = run.recording.expansionAt(step);
  if (!taken) {
    if (!result) return `${name} opens the start, ${cellText(scene.terrain, scene.start)}.`;
    if (result.status === "found" && scene.start !== scene.goal)
      return `${name} has no single steps to show here. The path costs ${numberText(result.cost)}.`;
    return `${name} has nothing to search: ${result.status === "found" ? "the start is the goal" : failureText(result)}.`;
  }
  const side = taken.isBackward ? " from the goal’s side" : "";
  const took = `${name} expands ${cellText(scene.terrain, taken.cell)}${side}, ${whyTaken(run, taken)}`;
  const { meeting } = run.recording;
  const met =
    meeting?.step === step ? `the two sides meet at ${cellText(scene.terrain, meeting.cell)}` : "";
  if (!result) {
    const goesOn = met && ` Now ${met}, but a cheaper meeting may follow.`;
    return `${took}, and ${whatOpened(run, step)}.${goesOn}`;
  }
  if (result.status !== "found") return `${took}, and no open cell is left: there is no path.`;
  const ending =
    run.search.algorithm === "bidirectional"
      ? `${met && `${met}, `}no open cell can lead to a cheaper meeting`
      : "it is the goal";
  const isStraightened = run.search.algorithm === "theta" && result.cost < taken.g - 0.005;
  return `${took}; ${ending}, and ${isStraightened ? "once straightened, " : ""}the path costs ${numberText(result.cost)}.`;
}

function whyTaken({ search, result }: Run, taken: SearchEvent): string {
  const { g, h, f } = taken;
  const lowest = result?.ties === "fastest" ? "about the lowest" : "the lowest";
  switch (search.algorithm) {
    case "bfs":
      return `the oldest open cell (${plural(f, "step")} from the start)`;
    case "dfs":
      return "the newest open cell";
    case "dijkstra":
      return `the open cell with ${lowest} cost so far (g = ${numberText(g)})`;
    case "greedy":
      return `the open cell that looks nearest to the goal (h = ${numberText(h)})`;
    default:
      return `the open cell with ${lowest} f (${sumText(taken, search.weight)})`;
  }
}

function whatOpened({ recording }: Run, step: number): string {
  const openings = recording.openingsAt(step);
  const known = openings.filter((e) => recording.valuesAt(e.cell, step - 1, e.isBackward)).length;
  const fresh = openings.length - known;
  const opens = `opens ${fresh > 0 ? plural(fresh, "new cell") : "no new cell"}`;
  return known > 0 ? `${opens}, with a cheaper way to ${plural(known, "known cell")}` : opens;
}

function plural(count: number, noun: string): string {
  return `${countText(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** What is known of a cell at a step, as a few short lines. */
export function cellLines(race: Race, run: Run, step: number, cell: Cell): string[] {
  const { terrain, start, goal } = race.scene;
  const cost = terrain.costs[cell];
  const place = cellText(terrain, cell);
  if (cost === WALL) return [`${place} · wall`];
  const facts = [place];
  if (cell === start || cell === goal) facts.push(cell === start ? "start" : "goal");
  if (cost !== FLOOR) facts.push(`cost ${numberText(cost)}`);

  const lines: string[] = [];
  const values = run.recording.valuesAt(cell, stepOf(run, step));
  if (values) {
    const { g, h, f, parent } = values;
    facts.push(values.isExpansion ? "expanded" : "open");
    lines.push(`g ${numberText(g)} · h ${numberText(h)} · f ${numberText(f)}`);
    lines.push(parent === cell ? "no parent" : `parent ${cellText(terrain, parent)}`);
    lines.push(priorityText(run.search));
  } else {
    facts.push("not reached");
  }
  if (race.field) {
    const next = race.nextInField(cell);
    const way = next === undefined ? "" : `, by ${cellText(terrain, next)}`;
    const rest = race.field[cell];
    lines.push(isFinite(rest) ? `${numberText(rest)} to the goal${way}` : "no way to the goal");
  }
  return [facts.join(" · "), ...lines];
}
