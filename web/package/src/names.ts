/** The library's enums, as lists of the names that the command line has for their values. */
import { textAt } from "./memory.js";
import { c, type NameOf } from "./module.js";
import type { Algorithm, CutCorners, Generator, Heuristic, Ties } from "./options.js";
import type { RouteStatus } from "./route.js";
import { choiceOf } from "./values.js";

function namesOf(nameOf: NameOf): string[] {
  const names: string[] = [];
  while (nameOf(names.length) !== 0) names.push(textAt(nameOf(names.length)));
  return names;
}

export const ALGORITHMS = namesOf(c.web_algorithm_name) as Algorithm[];
export const CUT_CORNERS = namesOf(c.astar_cut_corners_name) as CutCorners[];
export const GENERATORS = namesOf(c.astar_generator_name) as Generator[];
export const HEURISTICS = namesOf(c.astar_heuristic_name) as Heuristic[];
export const OUTCOMES = namesOf(c.astar_outcome_name) as RouteStatus[];
export const STEP_COSTS = namesOf(c.astar_step_cost_name);
export const TIES = namesOf(c.astar_ties_name) as Ties[];

export const version = textAt(c.astar_version());

/** The options that an algorithm has a use for. */
export function optionsOf(algorithm: Algorithm): Record<"heuristic" | "weight" | "ties", boolean> {
  const bits = c.web_algorithm_takes(choiceOf("algorithm", algorithm, ALGORITHMS));
  return { heuristic: (bits & 1) !== 0, weight: (bits & 2) !== 0, ties: (bits & 4) !== 0 };
}

/** The corner rule that a generator's maps are meant for. */
export function cornersOf(generator: Generator): CutCorners {
  return CUT_CORNERS[c.astar_generator_cut_corners(choiceOf("generator", generator, GENERATORS))];
}
