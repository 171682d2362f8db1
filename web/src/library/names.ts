/** The library's enums go by the names that the command line has for them. */
import {
  type Algorithm,
  type Corners,
  type Generator,
  type Search,
  searchBy,
} from "../model/scene";
import { c, type NameOf, textAt } from "./module";

export function valueOf(name: string, nameOf: NameOf): number {
  for (let value = 0; nameOf(value) !== 0; value++) {
    if (textAt(nameOf(value)) === name) return value;
  }
  throw new Error(`the library has nothing called ${name}`);
}

/** The options that an algorithm has a use for. */
export function optionsOf(algorithm: Algorithm): Record<"heuristic" | "weight" | "ties", boolean> {
  const bits = c.web_algorithm_takes(valueOf(algorithm, c.web_algorithm_name));
  return { heuristic: (bits & 1) !== 0, weight: (bits & 2) !== 0, ties: (bits & 4) !== 0 };
}

/** The same search, with the defaults for the options that its algorithm has no use for. */
export function withoutIdleOptions(asked: Search): Search {
  const [takes, plain] = [optionsOf(asked.algorithm), searchBy(asked.algorithm)];
  return {
    algorithm: asked.algorithm,
    heuristic: (takes.heuristic ? asked : plain).heuristic,
    weight: (takes.weight ? asked : plain).weight,
    ties: (takes.ties ? asked : plain).ties,
  };
}

/** The corner rule that a generator's maps are meant for. */
export function cornersOf(generator: Generator): Corners {
  const rule = c.astar_generator_cut_corners(valueOf(generator, c.astar_generator_name));
  return textAt(c.astar_cut_corners_name(rule)) as Corners;
}
