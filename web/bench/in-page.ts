/** The half of the benchmark that runs in the browser: the package against PathFinding.js. */
import { Grid } from "astar-grid";
import PF from "pathfinding";

/** The start's x and y, and the goal's. */
export type Query = [number, number, number, number];

/** The mean milliseconds for a query. */
export interface Times {
  ours: number;
  theirs: number;
}

const ROUNDS = 3;

function lengthOf(path: number[][]): number {
  return path
    .slice(1)
    .reduce((sum, [x, y], i) => sum + Math.hypot(x - path[i][0], y - path[i][1]), 0);
}

/** The least of some rounds' mean times. Quick calls are repeated, since the clock is coarse. */
function timeOf(
  queries: Query[],
  prepare: (query: Query) => () => unknown,
  repeats: number,
): number {
  const rounds = Array.from({ length: ROUNDS }, () => {
    let total = 0;
    for (const query of queries) {
      const calls = Array.from({ length: repeats }, () => prepare(query));
      const began = performance.now();
      for (const call of calls) call();
      total += performance.now() - began;
    }
    return total / queries.length / repeats;
  });
  return Math.min(...rounds);
}

/** Both use 8 neighbours, the octile heuristic and no corner cutting, and must agree on each cost.
 * Each is timed from the call until it has given the path as an array of points. */
export function compare(map: string, queries: Query[]): Times {
  const ours = Grid.parse(map);
  const { width, height } = ours;
  const theirs = new PF.Grid(width, height);
  ours
    .costs()
    .forEach((cost, i) => theirs.setWalkableAt(i % width, Math.floor(i / width), cost > 0));
  const finder = new PF.AStarFinder({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: (dx, dy) => Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy),
  });
  const prepareOurs =
    ([x1, y1, x2, y2]: Query) =>
    () =>
      ours.find([x1, y1], [x2, y2]).path;
  // PathFinding.js needs a fresh copy of its grid for each query. Making it is not counted.
  const prepareTheirs = (query: Query): (() => number[][]) => {
    const copy = theirs.clone();
    return () => finder.findPath(...query, copy);
  };

  for (const query of queries) {
    const gap = lengthOf(prepareOurs(query)()) - lengthOf(prepareTheirs(query)());
    if (Math.abs(gap) > 1e-6) throw new Error(`costs differ for ${query.join()}`);
  }
  const repeats = Math.ceil(200_000 / (width * height));
  return {
    ours: timeOf(queries, prepareOurs, repeats),
    theirs: timeOf(queries, prepareTheirs, repeats),
  };
}
