import { AstarError } from "./error.js";
import type { Grid } from "./grid.js";
import { withDoubles } from "./memory.js";
import { c } from "./module.js";
import { check, madeBy } from "./reply.js";
import type { Resource } from "./resource.js";
import { type Route, routeAt } from "./route.js";
import { countOf } from "./values.js";
import type { World } from "./world.js";

function begin(world: World, planner: Resource, request: number[]): void {
  check(withDoubles(request, (copy) => c.web_search_begin(planner.address, world.address, copy)));
}

function step(planner: Resource, budget: number): Route {
  return routeAt(madeBy(c.web_search_step(planner.address, budget)));
}

/** @internal */
export function searchToEnd(world: World, request: number[]): Route {
  const planner = world.takePlanner();
  try {
    begin(world, planner, request);
    return step(planner, Infinity);
  } finally {
    world.returnPlanner(planner);
  }
}

/** A search that runs in slices. However it is sliced, it finds the same route. */
export class Search {
  private planner?: Resource;
  private last?: Route;
  private readonly world: World;
  /** The grid is not collected while its search lives. */
  readonly grid: Grid;

  /** @internal */
  constructor(grid: Grid, world: World, request: number[]) {
    this.grid = grid;
    this.world = world;
    this.planner = world.takePlanner().ownedBy(this);
    try {
      begin(world, this.planner, request);
    } catch (error) {
      this.free();
      throw error;
    }
  }

  /** Expands at most `budget` more cells. Until it ends, the route's status is "searching". After
   * an edit of the grid, it throws with the code "stale". */
  step(budget = Infinity): Route {
    if (this.last) return { ...this.last, trace: [] };
    if (!this.planner) throw new AstarError("freed", "the search was freed");
    const route = step(this.planner, countOf("budget", budget));
    if (route.status !== "searching") {
      this.last = route;
      this.free();
    }
    return route;
  }

  /** Gives the search up, and leaves its memory for the grid's next one. */
  free(): void {
    if (!this.planner) return;
    this.planner.disown();
    this.world.returnPlanner(this.planner);
    this.planner = undefined;
  }
}
