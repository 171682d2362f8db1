/** A scene is all that a person has chosen or drawn. It never changes: an edit makes a new one. */

export const GENERATORS = {
  rooms: "Rooms",
  maze: "Maze",
  random: "Random",
  checkerboard: "Checkerboard",
  empty: "Empty",
};
export const ALGORITHMS = {
  bfs: "BFS",
  dfs: "DFS",
  dijkstra: "Dijkstra",
  greedy: "Greedy",
  astar: "A*",
  bidirectional: "Bidirectional A*",
  jps: "Jump point search",
  theta: "Theta*",
};
export const HEURISTICS = {
  default: "Default",
  manhattan: "Manhattan",
  octile: "Octile",
  euclidean: "Euclidean",
  chebyshev: "Chebyshev",
  zero: "Zero",
};
export const TIES = {
  default: "Default",
  goal: "Nearest goal",
  first: "First opened",
  last: "Last opened",
  fastest: "Fastest",
};
export const NEIGHBOURS = { "4": "4", "8": "8", hex: "6 (hexagons)", any: "Any angle" };
export const CORNERS = { never: "Never", one: "Past one wall", always: "Always" };

export type Generator = keyof typeof GENERATORS;
export type Algorithm = keyof typeof ALGORITHMS;
export type Neighbours = keyof typeof NEIGHBOURS;
export type Corners = keyof typeof CORNERS;

/** A cell's number, counted row by row. */
export type Cell = number;

export const WALL = 0;
export const FLOOR = 1;

export interface Terrain {
  readonly width: number;
  readonly height: number;
  readonly costs: Float32Array<ArrayBuffer>;
}

/** How to generate a map. */
export interface Recipe {
  readonly generator: Generator;
  readonly width: number;
  readonly height: number;
  readonly seed: bigint;
  readonly density: number;
}

export interface Search {
  readonly algorithm: Algorithm;
  readonly heuristic: keyof typeof HEURISTICS;
  readonly weight: number;
  readonly ties: keyof typeof TIES;
}

export interface Scene {
  readonly terrain: Terrain;
  /** The settings for generated maps. They are kept while another map is shown. */
  readonly recipe: Recipe;
  /** What to call a map that did not come from the recipe. */
  readonly name?: string;
  /** The program's arguments that give exactly this terrain, until it is edited. */
  readonly mapArguments?: readonly string[];
  readonly start: Cell;
  readonly goal: Cell;
  readonly neighbours: Neighbours;
  readonly corners: Corners;
  readonly searches: readonly Search[];
  readonly showsField: boolean;
  /** The scene of the lesson that is open, from 0. */
  readonly lesson?: number;
  /** What closing the lesson gives back. */
  readonly beforeLesson?: Scene;
}

export const MAX_SEARCHES = 4;
const MAX_SIDE = 4096;
const MAX_CELLS = 2_000_000;
export const TOO_LARGE =
  "the map is too large for this page, whose limit is 2,000,000 cells and 4,096 a side";

export function checkSize(width: number, height: number): void {
  if (Math.max(width, height) > MAX_SIDE || width * height > MAX_CELLS) throw new Error(TOO_LARGE);
}

export function searchBy(algorithm: Algorithm): Search {
  return { algorithm, heuristic: "default", weight: 1, ties: "default" };
}

/** Whether two scenes differ only in what no search depends on, such as the field. */
export function hasSameSearches(a: Scene, b: Scene): boolean {
  const parts = ["terrain", "start", "goal", "neighbours", "corners", "searches"] as const;
  return parts.every((part) => a[part] === b[part]);
}

export function pointOf({ width }: Terrain, cell: Cell): [x: number, y: number] {
  return [cell % width, Math.floor(cell / width)];
}

export function cellAt({ width }: Terrain, [x, y]: readonly [number, number]): Cell {
  return y * width + x;
}

/** A cell as the command line writes it: x,y. */
export function cellText(terrain: Terrain, cell: Cell): string {
  return pointOf(terrain, cell).join();
}
