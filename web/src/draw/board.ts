/** Draws a search at one step: the cells, the path, the marks, the ends and the cursor. */
import { resultAt } from "../model/race";
import type { Cell } from "../model/scene";
import { drawCells, traceCell } from "./cells";
import { drawMarks, MIN_NUMBERS } from "./marks";
import { fontOf, type Shot } from "./shot";
import { clamp, type Point } from "./tiling";

/** A path of more points is drawn as a hairline, since a wide one would take too long. */
const MAX_WIDE_POINTS = 2500;

export function drawBoard(shot: Shot): void {
  const { context, camera, palette, race, run, step, cursor } = shot;
  const hasNumbers = camera.cellSize >= MIN_NUMBERS;
  const result = resultAt(run, step);
  const current = result ? undefined : run.recording.expansionAt(step);
  const drawRoute = (): void => {
    const { tiling } = camera;
    if (result) {
      drawPath(
        shot,
        result.positions.map(([x, y]) => tiling.placeOf(x, y)),
        1,
      );
    } else if (current) {
      const cells = wayBack(shot, current.cell, current.isBackward);
      drawPath(
        shot,
        cells.map((cell) => tiling.centreOf(cell)),
        0.5,
      );
    }
    drawEnd(shot, race.scene.start, "S", palette.start);
    drawEnd(shot, race.scene.goal, "G", palette.goal);
  };

  context.clearRect(0, 0, camera.width, camera.height);
  drawCells(shot);
  // Numbers lie over the path, so that they can be read. Symbols lie under it.
  if (hasNumbers) drawRoute();
  drawMarks(shot);
  if (!hasNumbers) drawRoute();
  if (current) outline(shot, current.cell, palette.path);
  if (cursor !== undefined) outline(shot, cursor, palette.ink);
}

/** A cell, its parent, and so on to the start. */
function wayBack({ run, step }: Shot, from: Cell, isBackward: boolean): Cell[] {
  const cells = [from];
  for (let cell = from; ; cells.push(cell)) {
    const parent = run.recording.valuesAt(cell, step, isBackward)?.parent ?? cell;
    if (parent === cell || cells.length > run.recording.cellCount) return cells;
    cell = parent;
  }
}

function drawPath({ context, camera, palette, race }: Shot, places: Point[], weight: number): void {
  const { scale, ratio } = camera;
  let pointCount = 0;
  let last = { x: Infinity, y: Infinity };
  const sideOf = ({ x, y }: typeof last): number =>
    Number(x < -scale) |
    (Number(x > camera.width + scale) << 1) |
    (Number(y < -scale) << 2) |
    (Number(y > camera.height + scale) << 3);
  context.beginPath();
  let isPenDown = false;
  places.forEach((place, i) => {
    const point = camera.pixelAt(place);
    const isTooNear = Math.abs(point.x - last.x) + Math.abs(point.y - last.y) < 3 * ratio;
    if (isTooNear && i < places.length - 1) return;
    const isSeen = i > 0 && (sideOf(last) & sideOf(point)) === 0;
    if (isSeen) {
      if (!isPenDown) context.moveTo(last.x, last.y);
      context.lineTo(point.x, point.y);
      pointCount++;
    }
    isPenDown = isSeen;
    last = point;
  });
  context.lineCap = context.lineJoin = "round";
  context.lineWidth =
    pointCount > MAX_WIDE_POINTS ? 1 : Math.max(0.24 * scale * weight, 2.5 * ratio);
  context.globalAlpha = camera.cellSize >= MIN_NUMBERS ? 0.35 : 1;
  if (race.field && pointCount <= MAX_WIDE_POINTS) {
    // A field has greens of its own, so the path needs an edge.
    context.save();
    context.lineWidth += 3 * ratio;
    context.strokeStyle = palette.paper;
    context.stroke();
    context.restore();
  }
  context.strokeStyle = palette.path;
  context.stroke();
  context.globalAlpha = 1;
}

/** An end is a disc with its letter. Among numbers it is small, and stands aside. */
function drawEnd(
  { context, camera, palette }: Shot,
  cell: Cell,
  letter: string,
  colour: string,
): void {
  const { scale, ratio } = camera;
  const hasNumbers = camera.cellSize >= MIN_NUMBERS;
  const radius = hasNumbers ? 0.16 * scale : clamp(0.44 * scale, 8 * ratio, 20 * ratio);
  const centre = camera.pixelOf(cell);
  const x = centre.x + (hasNumbers ? 0.32 * scale : 0);
  context.beginPath();
  context.arc(x, centre.y, radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
  context.lineWidth = 1.5 * ratio;
  context.strokeStyle = context.fillStyle = palette.paper;
  context.stroke();
  context.font = fontOf(1.2 * radius, 700);
  context.textAlign = "center";
  context.textBaseline = "alphabetic";
  context.fillText(letter, x, centre.y + 0.43 * radius);
}

function outline(shot: Shot, cell: Cell, colour: string): void {
  const { context, camera, palette } = shot;
  traceCell(shot, camera.pixelOf(cell), Math.max(1, 6 / camera.cellSize));
  for (const [width, style] of [
    [4, palette.paper],
    [2, colour],
  ] as const) {
    context.lineWidth = width * camera.ratio;
    context.strokeStyle = style;
    context.stroke();
  }
}
