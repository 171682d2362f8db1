/** A map summed up in square blocks of cells, so that drawing takes time for each pixel, and not
 * for each cell. A block of one cell serves when cells are larger than pixels. */
import { FLOOR, type Terrain, WALL } from "../model/scene";
import { TONE_COUNT } from "./palette";

export interface Overview {
  terrain: Terrain;
  /** The cells along a block's side. */
  stride: number;
  columns: number;
  /** For each block, a cell that stands for it: a free one, if it has any. */
  cells: Int32Array;
  /** For each block, that cell's tone. */
  tones: Uint8Array;
  /** For each block, how much it looks like a wall, from 0 to 256. */
  walls: Uint16Array;
}

let last: Overview | undefined;

export function overviewOf(terrain: Terrain, stride: number): Overview {
  if (last?.terrain !== terrain || last.stride !== stride) last = summarise(terrain, stride);
  return last;
}

function summarise(terrain: Terrain, stride: number): Overview {
  const { width, height, costs } = terrain;
  const columns = Math.ceil(width / stride);
  const count = columns * Math.ceil(height / stride);
  const cells = new Int32Array(count);
  const free = new Uint16Array(count);
  const walls = new Uint16Array(count);
  // The scale of tones always spans the costs that can be painted, so painting changes no other cell.
  let [least, most] = [FLOOR, 9];
  for (let y = 0; y < height; y++) {
    const firstBlock = Math.floor(y / stride) * columns;
    for (let x = 0, cell = y * width; x < width; x++, cell++) {
      const block = firstBlock + ((x / stride) | 0);
      const cost = costs[cell];
      if (cost === WALL) {
        walls[block]++;
      } else {
        cells[block] = cell;
        free[block]++;
        if (cost < least) least = cost;
        if (cost > most) most = cost;
      }
    }
  }
  const tones = new Uint8Array(count);
  const tonesPerLog = (TONE_COUNT - 1) / Math.log(most / least);
  for (let block = 0; block < count; block++) {
    const cost = costs[cells[block]];
    if (cost > least) tones[block] = Math.round(Math.log(cost / least) * tonesPerLog);
    // Walls count for more than their share, so that thin ones stay visible.
    const share = walls[block] / (walls[block] + free[block]);
    walls[block] = 256 * share * (1.5 - share / 2);
  }
  return { terrain, stride, columns, cells, tones, walls };
}
