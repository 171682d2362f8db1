/** The cells' colours and edges. */
import { State } from "../model/recording";
import { overviewOf } from "./overview";
import { blend, type Colour, cssOf, HEAT_COUNT, TONE_COUNT } from "./palette";
import { contextOf, type Shot } from "./shot";
import type { Point } from "./tiling";

/** Smaller cells, in CSS pixels, get no outlines, and hexagons are then drawn as a brick wall. */
const MIN_OUTLINED = 9;

const scratch = document.createElement("canvas");
const fieldRanges = new WeakMap<Float64Array, number>();

/** The highest cost in a field, among the cells that it reaches. */
export function rangeOf(field: Float64Array): number {
  let most = fieldRanges.get(field);
  if (most === undefined) {
    most = 0;
    for (let i = 0; i < field.length; i++)
      if (field[i] > most && field[i] < Infinity) most = field[i];
    fieldRanges.set(field, most);
  }
  return most;
}

/** The factor from a field's cost to its place among the palette's colours. */
export function heatScaleOf(field: Float64Array): number {
  return (HEAT_COUNT - 1) / (rangeOf(field) || 1);
}

/** Gives the colour of each block of the overview. With a stride of 1, a block is a cell. */
export function colouring(shot: Shot, stride: number): (block: number) => Colour {
  const { palette, step, race } = shot;
  const { recording } = shot.run;
  const { field } = race;
  const { cells, tones, walls } = overviewOf(race.scene.terrain, stride);
  const heatPerCost = field ? heatScaleOf(field) : 0;
  const wall = field ? palette.fieldWall : palette.wall;
  return (block) => {
    const share = walls[block];
    if (share === 256) return wall;
    const cell = cells[block];
    const state = recording.stateAt(cell, step);
    let colour = palette.cells[state * TONE_COUNT + tones[block]];
    if (field && field[cell] < Infinity) {
      const heat = palette.heat[Math.round(field[cell] * heatPerCost)];
      colour = blend(heat, colour, shareOverField(state, tones[block]));
    }
    return share === 0 ? colour : blend(colour, wall, share);
  };
}

/** How much of a cell's own colour shows through the field, out of 256. */
function shareOverField(state: State, tone: number): number {
  if (state === State.Open || state === State.OpenBackward) return 256;
  return state === State.Unreached && tone === 0 ? 0 : 120;
}

export function drawCells(shot: Shot): void {
  const { camera } = shot;
  if (camera.tiling.isHex && camera.cellSize >= MIN_OUTLINED) {
    drawHexagons(shot);
  } else {
    drawBitmap(shot);
    drawGridLines(shot);
  }
}

/** Makes an image with a pixel for each block, and stretches it. */
function drawBitmap(shot: Shot): void {
  const { context, camera } = shot;
  const { tiling, scale, origin } = camera;
  const stride = Math.max(Math.round(1 / camera.cellSize), 1);
  const colourOf = colouring(shot, stride);
  const { columns } = overviewOf(shot.race.scene.terrain, stride);
  const seen = camera.visible();
  const [left, top] = [Math.floor(seen.left / stride), Math.floor(seen.top / stride)];
  const across = Math.ceil(seen.right / stride) - left;
  const down = Math.ceil(seen.bottom / stride) - top;
  if (!(across > 0 && down > 0)) return;

  // A brick is two pixels wide, so that odd rows can be shifted by one.
  const extra = Number(tiling.isHex && camera.cellSize >= 2);
  const image = new ImageData((across << extra) + extra, down);
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = 0; y < down; y++) {
    const firstBlock = (top + y) * columns + left;
    const firstPixel = y * image.width + ((top + y) & extra);
    for (let x = 0; x < across; x++) {
      const at = firstPixel + (x << extra);
      pixels[at] = pixels[at + extra] = colourOf(firstBlock + x);
    }
  }
  [scratch.width, scratch.height] = [image.width, image.height];
  contextOf(scratch).putImageData(image, 0, 0);
  const block = stride * scale;
  context.imageSmoothingEnabled = block < 2;
  context.drawImage(
    scratch,
    origin.x + left * block,
    origin.y + top * block * tiling.pitch + tiling.overhang * scale,
    (image.width * block) / (1 + extra),
    down * block * tiling.pitch,
  );
}

/** Small cells get only a frame round the map. */
function drawGridLines({ context, camera, palette }: Shot): void {
  const { origin, scale, tiling } = camera;
  if (camera.cellSize < MIN_OUTLINED) {
    context.lineWidth = camera.ratio;
    context.strokeStyle = palette.gridLine;
    context.strokeRect(
      origin.x - 0.5,
      origin.y - 0.5,
      tiling.width * scale + 1,
      tiling.height * scale + 1,
    );
    return;
  }
  const { left, top, right, bottom } = camera.visible();
  const thickness = Math.max(Math.floor(camera.ratio), 1);

  const [x0, y0] = [origin.x + left * scale, origin.y + top * scale];
  context.fillStyle = palette.gridLine;
  for (let x = left; x <= right; x++) {
    context.fillRect(origin.x + x * scale, y0, thickness, (bottom - top) * scale);
  }
  for (let y = top; y <= bottom; y++) {
    context.fillRect(x0, origin.y + y * scale, (right - left) * scale, thickness);
  }
}

/** Begins a path round a cell. */
export function traceCell({ context, camera }: Shot, centre: Point, share = 1): void {
  const size = camera.scale * share;
  context.beginPath();
  for (const { x, y } of camera.tiling.corners)
    context.lineTo(centre.x + x * size, centre.y + y * size);
  context.closePath();
}

/** Each colour's hexagon is drawn once and then stamped, which is much faster than filling each. */
function drawHexagons(shot: Shot): void {
  const { context, camera, palette } = shot;
  const colourOf = colouring(shot, 1);
  const half = Math.ceil(0.6 * camera.scale) + 1;
  const stamps = new Map<Colour, HTMLCanvasElement>();
  const makeStamp = (colour: Colour): HTMLCanvasElement => {
    const stamp = document.createElement("canvas");
    stamp.width = stamp.height = 2 * half;
    const pen = contextOf(stamp);
    traceCell({ ...shot, context: pen }, { x: half, y: half }, 1 + 1 / camera.scale);
    pen.fillStyle = cssOf(colour);
    pen.fill();
    pen.strokeStyle = palette.gridLine;
    pen.lineWidth = camera.ratio;
    pen.stroke();
    stamps.set(colour, stamp);
    return stamp;
  };
  camera.forEachCell((cell, { x, y }) => {
    const colour = colourOf(cell);
    const stamp = stamps.get(colour) ?? makeStamp(colour);
    context.drawImage(stamp, Math.round(x) - half, Math.round(y) - half);
  });
}
