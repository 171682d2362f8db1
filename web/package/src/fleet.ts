import type { Grid } from "./grid.js";
import { cellsAt, viewOf } from "./memory.js";
import { type Address, c } from "./module.js";
import { CUT_CORNERS, OUTCOMES } from "./names.js";
import type { FleetOptions, Point, PointLike } from "./options.js";
import { check, madeBy } from "./reply.js";
import { neighboursOf } from "./request.js";
import { Resource } from "./resource.js";
import type { RouteStatus } from "./route.js";
import { cellOf, choiceOf, numberOf, seedOf, sizeOf } from "./values.js";
import type { World } from "./world.js";

/** An agent's cost is the tick of its last arrival. */
export interface Plan {
  status: RouteStatus;
  /** By each agent's number: its cell at each tick, until its last arrival. */
  paths: Point[][];
  sumOfCosts: number;
  makespan: number;
  /** The sum of the agents' own shortest paths. */
  lowerBound: number;
  optimal: boolean;
  firstPlanUs: number;
  timeUs: number;
  /** The agent that is blocked, or cut off from its goal. */
  culprit?: number;
}

/** Reads the binding's `cell_list`. */
function listAt(list: Address): Point[] {
  const [address, count] = viewOf(Float64Array, list, 2);
  return cellsAt(address, count);
}

/** Many agents. In each tick, an agent waits or makes one move, and no two ever collide. Cells'
 * costs play no part. A fleet follows edits of its grid. */
export class Fleet {
  private readonly fleet: Resource;
  /** The grid is not collected while its fleet lives. */
  readonly grid: Grid;

  /** @internal */
  constructor(grid: Grid, world: World, options: FleetOptions) {
    const { neighbours = 4, cutCorners = "never", seed = 1, improve, timeout } = options;
    const status = c.web_fleet_create(
      world.address,
      neighboursOf("neighbours", neighbours),
      choiceOf("cutCorners", cutCorners, CUT_CORNERS),
      seedOf(seed),
      improve === undefined ? NaN : numberOf("improve", improve),
      timeout === undefined ? NaN : numberOf("timeout", timeout),
    );
    this.fleet = new Resource(madeBy(status), c.astar_fleet_destroy, world).ownedBy(this);
    this.grid = grid;
  }

  /** Adds an agent, and gives its number. A number is used again once it is free. */
  add(start: PointLike, goal: PointLike): number {
    const cells = [...cellOf("start", start), ...cellOf("goal", goal)] as const;
    return viewOf(Uint32Array, madeBy(c.web_fleet_add(this.fleet.address, ...cells)), 1)[0];
  }

  /** Fills an empty fleet with agents whose starts and goals follow from the seed. */
  addRandom(count: number): void {
    check(c.astar_fleet_add_random(this.fleet.address, sizeOf("count", count)));
  }

  remove(agent: number): void {
    check(c.astar_fleet_remove(this.fleet.address, sizeOf("agent", agent)));
  }

  setGoal(agent: number, goal: PointLike): void {
    const cell = cellOf("goal", goal);
    check(c.web_fleet_set_goal(this.fleet.address, sizeOf("agent", agent), ...cell));
  }

  /** Where each agent is now, by its number. A number that is free has no cell. */
  positions(): (Point | undefined)[] {
    const cells = listAt(c.web_fleet_positions(this.fleet.address));
    return cells.map((cell) => (cell[0] < 0 ? undefined : cell));
  }

  /** Moves every agent by one tick. It looks no further, so it may never solve a tight puzzle. */
  step(): void {
    check(c.astar_fleet_step(this.fleet.address));
  }

  /** Plans every agent's way to its goal, and moves none. */
  plan(): Plan {
    const { address } = this.fleet;
    const [outcome, sumOfCosts, makespan, lowerBound, optimal, firstPlanUs, timeUs, culprit] =
      viewOf(Float64Array, madeBy(c.web_fleet_plan(address)), 8);
    return {
      status: OUTCOMES[outcome],
      paths: this.positions().map((_, agent) => listAt(c.web_fleet_path(address, agent))),
      sumOfCosts,
      makespan,
      lowerBound,
      optimal: optimal === 1,
      firstPlanUs,
      timeUs,
      culprit: culprit < 0 ? undefined : culprit,
    };
  }

  /** Frees its memory now. */
  free(): void {
    this.fleet.free();
  }
}
