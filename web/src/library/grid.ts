/** The one grid on which the page plans. Unlike a new grid, an edited one keeps its memory. */
import { Grid } from "astar-grid";
import type { Terrain } from "../model/scene";

let held: { terrain: Terrain; grid: Grid } | undefined;

/** If the size is the same as the last, only the rows that differ are passed on. */
export function gridOf(terrain: Terrain): Grid {
  const { costs, width, height } = terrain;
  if (held?.grid.width !== width || held.grid.height !== height) {
    held?.grid.free();
    held = undefined;
    held = { terrain, grid: new Grid(costs, width) };
  } else if (held.terrain !== terrain) {
    const old = held.terrain.costs;
    let [first, last] = [0, costs.length - 1];
    while (first < last && costs[first] === old[first]) first++;
    while (first < last && costs[last] === old[last]) last--;
    const [top, bottom] = [Math.floor(first / width), Math.floor(last / width) + 1];
    held.grid.paste([0, top], costs.subarray(top * width, bottom * width), width);
    held.terrain = terrain;
  }
  return held.grid;
}
