/** Arrows, and the field that is drawn with them. Each of a field's arrows is a legal move. */
import type { Cell } from "../model/scene";
import { colouring } from "./cells";
import { inkOn } from "./palette";
import type { Shot } from "./shot";
import { distance, type Point } from "./tiling";

/** In CSS pixels: the least cell that has an arrow of its own, and how far apart arrows are among
 * smaller cells. */
const MIN_ARROWS = 9;
const SPARSE_GAP = 24;

/** `share` is an arrow's length, as a part of a cell's width. */
export function drawFieldArrows(shot: Shot, share: number): void {
  const { context, camera, race } = shot;
  const stride = camera.cellSize >= MIN_ARROWS ? 1 : Math.ceil(SPARSE_GAP / camera.cellSize);
  const colourOf = stride === 1 ? colouring(shot, 1) : undefined;
  camera.forEachCell((cell, centre) => {
    if (colourOf) {
      const next = race.nextInField(cell);
      context.strokeStyle = inkOn(colourOf(cell));
      if (next !== undefined) drawArrow(shot, centre, camera.pixelOf(next), share * camera.scale);
      return;
    }
    const run = longestRunNear(shot, cell, stride >> 1);
    if (!run) return;
    const [from, to] = run.map((end) => camera.pixelOf(end));
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    drawEdgedArrow(shot, middle, to, Math.max(distance(from, to), 6 * camera.ratio));
  }, stride);
}

/** Where cells are small, an arrow lies along a run of one move. The cell itself may be a wall, so
 * some of its neighbours are tried too. */
function longestRunNear(shot: Shot, near: Cell, most: number): [Cell, Cell] | undefined {
  const { tiling } = shot.camera;
  const moveOf = (from: Cell, to: Cell): Point => {
    const [a, b] = [tiling.centreOf(from), tiling.centreOf(to)];
    return { x: b.x - a.x, y: b.y - a.y };
  };
  let best: [Cell, Cell] | undefined;
  let bestCount = 0;
  for (const first of [near, near - 1, near - tiling.columns, near - tiling.columns - 1]) {
    let [last, count] = [first, 0];
    let move: Point | undefined;
    for (let next; count < most && (next = shot.race.nextInField(last)) !== undefined; count++) {
      move ??= moveOf(last, next);
      if (distance(move, moveOf(last, next)) > 0.01) break;
      last = next;
    }
    if (count > bestCount) [best, bestCount] = [[first, last], count];
    if (count === most) break;
  }
  return best;
}

/** An arrow that is wider than its cells needs an edge, to stand out from the walls. */
function drawEdgedArrow(shot: Shot, centre: Point, target: Point, length: number): void {
  const { context, camera, palette } = shot;
  context.strokeStyle = palette.paper;
  context.lineWidth = 3 * camera.ratio;
  drawArrow(shot, centre, target, length);
  context.strokeStyle = palette.ink;
  context.lineWidth = camera.ratio;
  context.stroke();
}

export function drawArrow({ context }: Shot, centre: Point, target: Point, length: number): void {
  const unit = length / distance(centre, target);
  const [dx, dy] = [(target.x - centre.x) * unit, (target.y - centre.y) * unit];
  const at = (along: number, aside: number): [number, number] => [
    centre.x + along * dx - aside * dy,
    centre.y + along * dy + aside * dx,
  ];
  context.beginPath();
  context.moveTo(...at(-0.5, 0));
  context.lineTo(...at(0.5, 0));
  context.moveTo(...at(0.18, 0.28));
  context.lineTo(...at(0.5, 0));
  context.lineTo(...at(0.18, -0.28));
  context.stroke();
}
