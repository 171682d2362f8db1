/** What a search found, copied out of the module's memory. */
import { cellsAt, pointsOf, viewOf } from "./memory.js";
import { type Address, c } from "./module.js";
import { ALGORITHMS, HEURISTICS, OUTCOMES, TIES } from "./names.js";
import type { Algorithm, Heuristic, Point, Ties } from "./options.js";

export type RouteStatus =
  "searching" | "found" | "nearest" | "no-path" | "start-blocked" | "goal-blocked" | "limit";

export interface Pose {
  x: number;
  y: number;
  yaw: number;
  /** 1 if it drives on forward from here, and -1 if backward. */
  gear: number;
}

export interface TraceEvent {
  kind: "opened" | "expanded";
  cell: Point;
  parent: Point;
  g: number;
  h: number;
  f: number;
  /** Whether it is from the goal's side of a bidirectional search. */
  backward: boolean;
}

export interface Route {
  status: RouteStatus;
  /** Cells, with the start first. It is empty without a path. */
  path: Point[];
  /** Where the path runs exactly. Unless it leaves the cells' centres, this is `path` itself. */
  positions: Point[];
  /** Empty without a vehicle or a `spacing`. */
  poses: Pose[];
  /** Infinity without a path, as is `length`. */
  cost: number;
  length: number;
  /** Whether the options guarantee that the path is the cheapest. */
  optimal: boolean;
  turns: number;
  /** A vehicle's changes between forward and backward. */
  reversals: number;
  expanded: number;
  generated: number;
  timeUs: number;
  /** Which of several starts and goals the path joins. */
  startIndex: number;
  goalIndex: number;
  /** How many via points were passed. */
  leg: number;
  /** With `anyOrder`, the via points as they are visited. */
  viaOrder: number[];
  /** These three are the ones in force. */
  algorithm: Algorithm;
  heuristic: Heuristic;
  ties: Ties;
  /** With `trace`, the events since the last slice. */
  trace: TraceEvent[];
}

/** @internal Reads the binding's `slice_report`. */
export function routeAt(report: Address): Route {
  const numbers = viewOf(Float64Array, report, 24);
  let at = 0;
  const next = (): number => numbers[at++];
  const [pathCount, poseCount, viaCount, eventCount, cells, positions, poses, viaOrder, events] =
    numbers.subarray(15);
  const path = cellsAt(cells, pathCount);
  return {
    status: OUTCOMES[next()],
    algorithm: ALGORITHMS[next()],
    heuristic: HEURISTICS[next()],
    ties: TIES[next()],
    optimal: next() === 1,
    cost: next(),
    length: next(),
    turns: next(),
    reversals: next(),
    expanded: next(),
    generated: next(),
    timeUs: next(),
    startIndex: next(),
    goalIndex: next(),
    leg: next(),
    path,
    positions: positions ? pointsOf(viewOf(Float64Array, positions, 2 * pathCount)) : path,
    poses: poseCount > 0 ? posesAt(poses, poseCount) : [],
    viaOrder: viaCount > 0 ? [...viewOf(Uint32Array, viaOrder, viaCount)] : [],
    trace: eventCount > 0 ? eventsAt(events, eventCount) : [],
  };
}

function posesAt(address: Address, count: number): Pose[] {
  const numbers = viewOf(Float64Array, address, 3 * count);
  return Array.from({ length: count }, (_, i) => ({
    x: numbers[3 * i],
    y: numbers[3 * i + 1],
    yaw: numbers[3 * i + 2],
    gear: c.astar_pose_gear(address, count, i),
  }));
}

/** Reads the binding's `event_record`s. */
function eventsAt(address: Address, count: number): TraceEvent[] {
  const numbers = viewOf(Float64Array, address, 9 * count);
  const events: TraceEvent[] = [];
  for (let at = 0; at < numbers.length; at += 9) {
    events.push({
      kind: numbers[at] ? "expanded" : "opened",
      backward: numbers[at + 1] === 1,
      cell: [numbers[at + 2], numbers[at + 3]],
      parent: [numbers[at + 4], numbers[at + 5]],
      g: numbers[at + 6],
      h: numbers[at + 7],
      f: numbers[at + 8],
    });
  }
  return events;
}
