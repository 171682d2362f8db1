/** The options of every call. Distances are in cells, and angles in radians from +x toward +y. */

/** x is the column and y the row, from 0,0 at the top left. */
export type Point = [x: number, y: number];
/** A point as it is given. Where a cell is meant, it is the one whose centre is nearest. */
export type PointLike = readonly [x: number, y: number];
/** One point, or any of several. */
export type Ends = PointLike | readonly PointLike[];

export type Algorithm =
  | "astar"
  | "auto"
  | "jps"
  | "sweep"
  | "index"
  | "dijkstra"
  | "bfs"
  | "dfs"
  | "greedy"
  | "theta"
  | "bidirectional";
export type Heuristic =
  "default" | "manhattan" | "octile" | "euclidean" | "chebyshev" | "zero" | "hexagonal";
export type Ties = "default" | "fastest" | "goal" | "first" | "last";
export type CutCorners = "never" | "one" | "always";
export type Generator = "empty" | "random" | "maze" | "checkerboard" | "rooms";

/** The shape of the world, and of the unit that moves in it. */
export interface Rules {
  hex?: "odd-r" | "even-r" | "odd-q" | "even-q";
  /** Which opposite edges are joined. */
  wrap?: "x" | "y" | "xy";
  /** A diagonal step's length, from 1 to 2. */
  diagonal?: number;
  /** How far the unit keeps from walls. */
  radius?: number;
  /** This far beyond the radius, cells cost more. */
  margin?: number;
  /** The side of a square unit, whose position is its top-left cell. */
  square?: number;
  /** With `{ 3: 1, 1: 0 }`, cells of cost 3 cost 1, and those of cost 1 are walls. */
  unitCosts?: Readonly<Record<number, number>>;
}

export interface MoveOptions extends Rules {
  /** The default is 8. With "any", a route's `positions` are straight lines at any angle. */
  neighbours?: 4 | 8 | 16 | "any";
  /** Whether a diagonal step may pass a wall. The default is "never". */
  cutCorners?: CutCorners;
  /** A step pays for the cell that it enters, or for the mean of both. */
  stepCost?: "enter" | "mean";
  /** Cells that may not be entered. */
  avoid?: readonly PointLike[];
  maxCost?: number;
}

/** A field leads to the nearest goal, or from the nearest start. */
export type FieldOptions = MoveOptions &
  ({ goal: Ends; start?: undefined } | { start: Ends; goal?: undefined });

export interface Options extends MoveOptions {
  algorithm?: Algorithm;
  heuristic?: Heuristic;
  /** At least 1: the cost is at most this times the cheapest. */
  weight?: number;
  ties?: Ties;
  fewestTurns?: boolean;
  /** Straightens the path into waypoints. */
  smooth?: boolean;
  /** Points to pass through, in order. */
  via?: readonly PointLike[];
  /** Visits them in the cheapest order that is found. */
  anyOrder?: boolean;
  /** Settles for the reachable cell nearest to the goal. */
  nearest?: boolean;
  /** How far a blocked end may be moved. */
  tolerance?: number;
  /** A goal is reached from this far. */
  within?: number;
  /** Ends at the points as they are given, and not at their cells' centres. */
  exactEnds?: boolean;
  /** In seconds. */
  timeout?: number;
  maxExpansions?: number;
  /** At a limit, gives the path so far. */
  partial?: boolean;
  /** The cost of turning by a right angle. */
  turnCost?: number;
  fromYaw?: number;
  toYaw?: number;
  /** A vehicle's outline, with x forward. This, or either of the next two, makes a vehicle. */
  footprint?: readonly PointLike[];
  turningRadius?: number;
  /** What driving backward multiplies the cost by. The default, 0, forbids it. */
  reverse?: number;
  /** Gives `poses` that are at most this far apart. */
  spacing?: number;
  /** Records each cell that is opened or expanded. */
  trace?: boolean;
}

export interface FleetOptions extends Rules {
  /** The default is 4. */
  neighbours?: 4 | 8;
  cutCorners?: CutCorners;
  seed?: number | bigint;
  /** For how many seconds to make a plan cheaper. The default is a small fixed amount of work. */
  improve?: number;
  /** After how many seconds to give up without any plan. The default is 60. */
  timeout?: number;
}

export interface GenerateOptions {
  /** The default is 20. */
  width?: number;
  /** The default is the width. */
  height?: number;
  seed?: number | bigint;
  /** The chance of a wall in a random map. */
  density?: number;
}

export interface ParseOptions {
  /** What a matrix's numbers mean. With "walls", 0 is free and 1 a wall. */
  cells?: "walls" | "costs";
  /** Refuses a map for which reading would need a larger block of memory. */
  maxBlockBytes?: number;
  /** Gets each of the reader's warnings. */
  onNote?: (note: string) => void;
}

export interface TextOptions {
  /** The default is "ascii", which holds whole costs up to 9 and marks the ends. */
  format?: "ascii" | "movingai" | "csv";
  start?: PointLike;
  goal?: PointLike;
}
