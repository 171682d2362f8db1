/** Searches and a field on one map, in slices. Each search runs in one of five numbered slots. */
import type { Cell, Corners, Neighbours, Search, Terrain } from "../model/scene";
import { c, check, textAt, withBlock, withCopy } from "./module";
import { valueOf } from "./names";

export type Outcome = "searching" | "found" | "no-path" | "start-blocked" | "goal-blocked";

export interface Result {
  outcome: Outcome;
  cost: number;
  expanded: number;
  /** The heuristic and the tie rule in force. */
  heuristic: string;
  ties: string;
  /** x and y of each point in turn. */
  path: Int32Array;
}

/** An event is a run of numbers, as in the binding's `event_record`. These are their places. */
export const EVENT = { isExpansion: 0, isBackward: 1, cell: 2, parent: 3, g: 4, h: 5, f: 6 };
export const EVENT_LENGTH = 7;

/** The terrain that the library holds. */
let held: Terrain | undefined;

/** If the size is the same, only the rows that differ are passed on. */
export function setMap(terrain: Terrain): void {
  const { costs, width, height } = terrain;
  const old = held;
  held = undefined;
  if (old?.width !== width || old.height !== height) {
    check(withCopy(costs, (copy) => c.web_set_map(copy, width, height)));
  } else if (old !== terrain) {
    let [first, last] = [0, costs.length - 1];
    while (first < last && costs[first] === old.costs[first]) first++;
    while (first < last && costs[last] === old.costs[last]) last--;
    const [top, bottom] = [Math.floor(first / width), Math.floor(last / width) + 1];
    const rows = costs.subarray(top * width, bottom * width);
    check(withCopy(rows, (copy) => c.web_set_rows(copy, top, bottom - top)));
  }
  held = terrain;
}

export function setMoves(neighbours: Neighbours, corners: Corners): void {
  const rule = valueOf(corners, c.astar_cut_corners_name);
  check(c.web_set_moves(neighbours === "hex" ? 6 : Number(neighbours), rule));
}

/** Throws the library's reason if it cannot serve the search. */
export function beginSearch(
  slot: number,
  start: Cell,
  goal: Cell,
  search: Search,
  isWatched: boolean,
): void {
  const algorithm = valueOf(search.algorithm, c.web_algorithm_name);
  const heuristic = valueOf(search.heuristic, c.astar_heuristic_name);
  const ties = valueOf(search.ties, c.astar_ties_name);
  check(c.web_begin(slot, start, goal, algorithm, heuristic, search.weight, ties, isWatched));
}

/** Expands at most `budget` cells. `events` is valid only until the next call of the library. */
export function stepSearch(slot: number, budget: number): { result: Result; events: Float64Array } {
  const report = c.web_step(slot, budget);
  const { buffer } = c.memory;
  const [hasFailed, outcome, cost, expanded, heuristic, ties, path, pathCount, events, eventCount] =
    new Float64Array(buffer, report, 10);
  if (hasFailed) throw new Error("out of memory");
  return {
    result: {
      outcome: textAt(c.astar_outcome_name(outcome)) as Outcome,
      cost,
      expanded,
      heuristic: textAt(c.astar_heuristic_name(heuristic)),
      ties: textAt(c.astar_ties_name(ties)),
      path: new Int32Array(buffer, path, 2 * pathCount).slice(),
    },
    events: new Float64Array(buffer, events, EVENT_LENGTH * eventCount),
  };
}

export function beginField(goal: Cell): void {
  check(c.web_field_begin(goal));
}

/** Works on at most `budget` cells. Gives each cell's cost to the goal once all are known. */
export function stepField(budget: number, cellCount: number): Float64Array | undefined {
  check(c.web_field_step(budget));
  if (!c.web_field_is_complete()) return undefined;
  return withBlock(8 * cellCount, (block) => {
    check(c.web_field_costs(block));
    return new Float64Array(c.memory.buffer, block, cellCount).slice();
  });
}

/** The neighbour that is one step nearer to the goal, if there is one. */
export function nextInField(cell: Cell): Cell | undefined {
  const next = c.web_field_next(cell);
  return next >= 0 ? next : undefined;
}
