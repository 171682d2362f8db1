/** Ends and options as the numbers that web/binding/query.c reads. */
import { ALGORITHMS, CUT_CORNERS, HEURISTICS, STEP_COSTS, TIES } from "./names.js";
import type { Ends, Options } from "./options.js";
import { choiceOf, countOf, numberOf, pointOf, refuse } from "./values.js";
import { RULE_KEYS } from "./world.js";

type Encode = (what: string, value: unknown) => number;

function among(names: readonly string[]): Encode {
  return (what, value) => choiceOf(what, value, names);
}

function flagOf(what: string, value: unknown): number {
  return typeof value === "boolean" ? Number(value) : refuse(what, "true or false");
}

export function neighboursOf(what: string, value: unknown): number {
  return [4, 8, 16, 360][choiceOf(what, value, [4, 8, 16, "any"])];
}

/** In the order of the binding's `request`. */
const SCALARS: [keyof Options, Encode][] = [
  ["algorithm", among(ALGORITHMS)],
  ["neighbours", neighboursOf],
  ["cutCorners", among(CUT_CORNERS)],
  ["heuristic", among(HEURISTICS)],
  ["stepCost", among(STEP_COSTS)],
  ["ties", among(TIES)],
  ["weight", numberOf],
  ["timeout", numberOf],
  ["maxExpansions", (what, value) => Math.min(countOf(what, value), Number.MAX_SAFE_INTEGER)],
  ["maxCost", numberOf],
  ["tolerance", numberOf],
  ["within", numberOf],
  ["turnCost", numberOf],
  ["fromYaw", numberOf],
  ["toYaw", numberOf],
  ["turningRadius", numberOf],
  ["reverse", numberOf],
  ["spacing", numberOf],
  ["nearest", flagOf],
  ["smooth", flagOf],
  ["partial", flagOf],
  ["fewestTurns", flagOf],
  ["exactEnds", flagOf],
  ["anyOrder", flagOf],
  ["trace", flagOf],
];
const LISTS = ["via", "avoid", "footprint"] as const;

export const SEARCH_KEYS = new Set([...RULE_KEYS, ...SCALARS.map(([key]) => key), ...LISTS]);

export function requestOf(start: Ends, goal: Ends, options: Options): number[] {
  const numbers = SCALARS.map(([key, encode]) =>
    options[key] === undefined ? NaN : encode(key, options[key]),
  );
  const addList = (what: string, points: unknown): void => {
    if (!Array.isArray(points)) refuse(what, "given as [x, y], or as a list of those");
    const list: unknown[] = typeof points[0] === "number" ? [points] : points;
    numbers.push(list.length);
    for (const point of list) numbers.push(...pointOf(what, point));
  };
  addList("start", start);
  addList("goal", goal);
  for (const key of LISTS) addList(key, options[key] ?? []);
  return numbers;
}
