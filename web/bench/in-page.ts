/** The half of the benchmark that runs in the browser: the page's library against PathFinding.js. */
import PF from "pathfinding";
import { readMap } from "../src/library/maps";
import { loadLibrary } from "../src/library/module";
import { beginSearch, setMap, setMoves, stepSearch } from "../src/library/planning";
import { searchBy, WALL } from "../src/model/scene";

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

/** Both use 8 neighbours, the octile heuristic and no corner cutting, and must agree on each cost. */
export async function compare(map: string, queries: Query[]): Promise<Times> {
  await loadLibrary();
  const { terrain } = readMap(new TextEncoder().encode(map));
  const { width, height, costs } = terrain;
  setMap(terrain);
  setMoves("8", "never");
  const grid = new PF.Grid(width, height);
  costs.forEach((cost, i) => grid.setWalkableAt(i % width, Math.floor(i / width), cost !== WALL));
  const finder = new PF.AStarFinder({
    diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles,
    heuristic: (dx, dy) => Math.max(dx, dy) + (Math.SQRT2 - 1) * Math.min(dx, dy),
  });

  const best = { ours: Infinity, theirs: Infinity };
  for (let round = 0; round < ROUNDS; round++) {
    let began = performance.now();
    const ourCosts = queries.map(([x1, y1, x2, y2]) => {
      beginSearch(0, y1 * width + x1, y2 * width + x2, searchBy("astar"), false);
      return stepSearch(0, 2 ** 31 - 1).result.cost;
    });
    best.ours = Math.min(best.ours, (performance.now() - began) / queries.length);

    let theirs = 0;
    queries.forEach((query, i) => {
      // PathFinding.js needs a fresh copy of its grid for each query. Making it is not counted.
      const copy = grid.clone();
      began = performance.now();
      const path = finder.findPath(...query, copy);
      theirs += performance.now() - began;
      const cost = path.length > 0 ? lengthOf(path) : Infinity;
      if (Math.abs(cost - ourCosts[i]) > 1e-6) throw new Error(`costs differ for ${query.join()}`);
    });
    best.theirs = Math.min(best.theirs, theirs / queries.length);
  }
  return best;
}
