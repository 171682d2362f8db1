/** What is written in cells: as much as their size allows. */
import { State } from "../model/recording";
import { FLOOR, WALL } from "../model/scene";
import { numberText } from "../model/words";
import { drawArrow, drawFieldArrows } from "./arrows";
import { colouring } from "./cells";
import { inkOn } from "./palette";
import { fontOf, type Shot } from "./shot";

/** The least size of a cell, in CSS pixels, for each kind of mark. */
const MIN_SYMBOLS = 6;
export const MIN_NUMBERS = 52;

/** Symbols also need this many of the screen's own pixels. */
const MIN_SYMBOL_PIXELS = 9;

export function drawMarks(shot: Shot): void {
  const { context, camera, race } = shot;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineCap = context.lineJoin = "round";
  context.lineWidth = Math.max(camera.ratio, camera.scale / 45);
  const hasNumbers = camera.cellSize >= MIN_NUMBERS;
  if (hasNumbers && !race.field) drawNumbers(shot);
  else if (camera.cellSize >= MIN_SYMBOLS && camera.scale >= MIN_SYMBOL_PIXELS) drawSymbols(shot);
  if (race.field) drawFieldArrows(shot, hasNumbers ? 0.3 : 0.52);
  if (race.field && hasNumbers) drawFieldCosts(shot, race.field);
}

/** So that colour is not the only signal, an open cell has a ring, and an expanded cell a dot. On
 * the goal's side they are squares. Expensive ground is hatched. */
function drawSymbols({ context, camera, palette, race, run, step }: Shot): void {
  const { scale } = camera;
  context.fillStyle = context.strokeStyle = palette.faintInk;
  camera.forEachCell((cell, { x, y }) => {
    const cost = race.scene.terrain.costs[cell];
    const state = run.recording.stateAt(cell, step);
    const isOpen = state === State.Open || state === State.OpenBackward;
    if (cost > FLOOR) {
      context.beginPath();
      for (const side of [-scale, scale]) {
        context.moveTo(x + 0.32 * side, y + 0.12 * side);
        context.lineTo(x + 0.12 * side, y + 0.32 * side);
      }
      context.stroke();
    }
    if (state === State.Unreached) return;
    // A field's arrow has the middle of the cell.
    const aside = race.field ? 0.3 * scale : 0;
    const [left, low] = [x - aside, y + aside];
    const radius = scale * (isOpen ? 0.15 : 0.05);
    context.beginPath();
    if (state >= State.OpenBackward)
      context.rect(left - radius, low - radius, 2 * radius, 2 * radius);
    else context.arc(left, low, radius, 0, 2 * Math.PI);
    if (isOpen) context.stroke();
    else context.fill();
  });
}

/** As in the manual's pictures: f above, g left, h right, and an arrow to the parent. An open
 * cell's f has a ring round it. */
function drawNumbers(shot: Shot): void {
  const { context, camera, race, run, step } = shot;
  const { scale } = camera;
  const colourOf = colouring(shot, 1);
  const [across, down] = camera.tiling.isHex ? [0.23, 0.24] : [0.25, 0.35];
  const [large, small] = [fontOf(0.21 * scale, 600), fontOf(0.17 * scale)];
  camera.forEachCell((cell, centre) => {
    const write = (text: string, dx: number, dy: number, font: string, room: number): void => {
      context.font = font;
      context.fillText(text, centre.x + dx * scale, centre.y + dy * scale, room * scale);
    };
    context.fillStyle = context.strokeStyle = inkOn(colourOf(cell));
    const cost = race.scene.terrain.costs[cell];
    if (cost !== WALL && cost !== FLOOR) write(`×${numberText(cost)}`, -0.33, 0.02, small, 0.28);
    const values = run.recording.valuesAt(cell, step);
    if (!values) return;
    write(numberText(values.f), 0, -0.3, large, 0.62);
    write(numberText(values.g), -across, down, small, 0.43);
    write(numberText(values.h), across, down, small, 0.43);
    if (values.parent !== cell)
      drawArrow(shot, centre, camera.pixelOf(values.parent), 0.26 * scale);
    if (!values.isExpansion) {
      context.font = large;
      const width = Math.min(
        context.measureText(numberText(values.f)).width + 0.16 * scale,
        0.72 * scale,
      );
      context.beginPath();
      context.roundRect(centre.x - width / 2, centre.y - 0.44 * scale, width, 0.26 * scale, scale);
      context.stroke();
    }
  });
}

function drawFieldCosts(shot: Shot, field: Float64Array): void {
  const { context, camera } = shot;
  const colourOf = colouring(shot, 1);
  context.font = fontOf(0.2 * camera.scale, 600);
  camera.forEachCell((cell, { x, y }) => {
    if (field[cell] === Infinity) return;
    context.fillStyle = inkOn(colourOf(cell));
    context.fillText(numberText(field[cell]), x, y - 0.3 * camera.scale);
  });
}
