/** A scene's choices, as the library's options. */
import { type MoveOptions, optionsOf } from "astar-grid";
import { type Algorithm, type Neighbours, type Scene, type Search, searchBy } from "../model/scene";

export function movesOf({ neighbours, corners }: Scene): MoveOptions {
  if (neighbours === "hex") return { hex: "odd-r" };
  return { neighbours: ({ 4: 4, 8: 8, any: "any" } as const)[neighbours], cutCorners: corners };
}

/** The options that an algorithm has a use for. At any angle, the estimate is a straight line. */
export function usedOptions(
  algorithm: Algorithm,
  neighbours?: Neighbours,
): ReturnType<typeof optionsOf> {
  const takes = optionsOf(algorithm);
  return neighbours === "any" ? { ...takes, heuristic: false, ties: false } : takes;
}

/** The same search, with the defaults for the options that it has no use for. */
export function withoutIdleOptions(asked: Search, neighbours?: Neighbours): Search {
  const [takes, plain] = [usedOptions(asked.algorithm, neighbours), searchBy(asked.algorithm)];
  return {
    algorithm: asked.algorithm,
    heuristic: (takes.heuristic ? asked : plain).heuristic,
    weight: (takes.weight ? asked : plain).weight,
    ties: (takes.ties ? asked : plain).ties,
  };
}
