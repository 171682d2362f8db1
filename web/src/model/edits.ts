/** Painting cells, and moving the ends. Each gives the same scene back if nothing changes. */
import { type Cell, type Scene, WALL } from "./scene";

/** An end cannot be put on a wall. */
export function moveEnd(scene: Scene, end: "start" | "goal", cell: Cell): Scene {
  return scene[end] === cell || scene.terrain.costs[cell] === WALL
    ? scene
    : { ...scene, [end]: cell };
}

/** Paints a line, `radius` cells to each side. No wall is painted on an end. */
export function paintLine(scene: Scene, from: Cell, to: Cell, cost: number, radius = 0): Scene {
  const { width, height } = scene.terrain;
  let { costs } = scene.terrain;
  for (const [x, y] of lineBetween(from, to, width)) {
    for (let row = Math.max(y - radius, 0); row <= Math.min(y + radius, height - 1); row++) {
      for (let col = Math.max(x - radius, 0); col <= Math.min(x + radius, width - 1); col++) {
        const cell = row * width + col;
        const isEnd = cell === scene.start || cell === scene.goal;
        if (costs[cell] === cost || (isEnd && cost === WALL)) continue;
        if (costs === scene.terrain.costs) costs = costs.slice();
        costs[cell] = cost;
      }
    }
  }
  return costs === scene.terrain.costs
    ? scene
    : { ...scene, terrain: { width, height, costs }, mapArguments: undefined };
}

/** The line has no diagonal steps, so that a wall along it has no gaps. */
function* lineBetween(from: Cell, to: Cell, width: number): Iterable<[number, number]> {
  const [x, y] = [from % width, Math.floor(from / width)];
  const [dx, dy] = [(to % width) - x, Math.floor(to / width) - y];
  const [across, down] = [Math.abs(dx), Math.abs(dy)];
  for (let i = 0, j = 0; i + j <= across + down;) {
    yield [x + i * Math.sign(dx), y + j * Math.sign(dy)];
    if ((2 * i + 1) * down < (2 * j + 1) * across) i++;
    else j++;
  }
}
