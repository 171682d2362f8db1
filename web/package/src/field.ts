import type { Grid } from "./grid.js";
import { cellsAt, viewOf, withBlock, withDoubles } from "./memory.js";
import { c } from "./module.js";
import type { Point, PointLike } from "./options.js";
import { check, madeBy } from "./reply.js";
import { Resource } from "./resource.js";
import { cellOf, countOf } from "./values.js";
import type { World } from "./world.js";

/** As in `astar_layer`. */
const [COST_LAYER, YAW_LAYER] = [0, 3];

/** For every cell, the cheapest way to the nearest goal, or back to the nearest start. */
export class Field {
  private readonly field: Resource;
  private readonly world: World;
  /** The grid is not collected while its field lives. */
  readonly grid: Grid;

  /** @internal */
  constructor(grid: Grid, world: World, request: number[], toward: boolean) {
    const status = withDoubles(request, (copy) => c.web_field_begin(world.address, copy, toward));
    this.field = new Resource(madeBy(status), c.astar_field_destroy, world).ownedBy(this);
    this.world = world;
    this.grid = grid;
  }

  /** Works on at most `budget` more cells, and says whether the field is complete. */
  step(budget = Infinity): boolean {
    check(c.web_field_step(this.field.address, countOf("budget", budget)));
    return c.astar_field_horizon(this.field.address) === Infinity;
  }

  /** Catches up with edits of the grid, and then works as `step` does. */
  refresh(budget = Infinity): boolean {
    check(c.astar_world_refresh(this.world.address));
    check(c.astar_field_begin_refresh(this.field.address));
    return this.step(budget);
  }

  /** Infinity if the cell is not reached. */
  cost(cell: PointLike): number {
    return c.web_field_cost(this.field.address, ...cellOf("cell", cell));
  }

  /** The next cell on the way to the cell's end, if there is one. */
  next(cell: PointLike): Point | undefined {
    const next = c.web_field_next(this.field.address, ...cellOf("cell", cell));
    return next === 0 ? undefined : cellsAt(next, 1)[0];
  }

  /** Which of the ends the cell leads to, if any. */
  nearest(cell: PointLike): number | undefined {
    const index = c.web_field_nearest(this.field.address, ...cellOf("cell", cell));
    return index < 0 ? undefined : index;
  }

  /** The cells from this one to its end. It is empty if the cell is not reached. */
  path(cell: PointLike): Point[] {
    const [x, y] = cellOf("cell", cell);
    const read = (capacity: number): Point[] =>
      withBlock(8 + 8 * capacity, (block) => {
        check(c.web_field_path(this.field.address, x, y, block + 8, capacity, block));
        const [count] = viewOf(Uint32Array, block, 1);
        return count <= capacity ? cellsAt(block + 8, count) : read(count);
      });
    return read(1024);
  }

  /** A copy of every cell's cost, row by row. */
  costs(): Float64Array<ArrayBuffer> {
    return this.layer(COST_LAYER);
  }

  /** Every cell's direction toward its end, row by row, in radians. It is NaN where there is none. */
  yaws(): Float64Array<ArrayBuffer> {
    return this.layer(YAW_LAYER);
  }

  /** Frees its memory now. */
  free(): void {
    this.field.free();
  }

  private layer(layer: number): Float64Array<ArrayBuffer> {
    const count = this.grid.width * this.grid.height;
    return withBlock(8 * count, (block) => {
      check(c.astar_field_layer(this.field.address, layer, 1, block));
      return viewOf(Float64Array, block, count).slice();
    });
  }
}
