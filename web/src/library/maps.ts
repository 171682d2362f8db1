/** Generating, reading and writing the page's maps. */
import { AstarError, Grid } from "astar-grid";
import {
  type Cell,
  cellAt,
  checkSize,
  pointOf,
  type Recipe,
  type Terrain,
  TOO_LARGE,
} from "../model/scene";

export interface LoadedMap {
  terrain: Terrain;
  start: Cell;
  goal: Cell;
  /** Whether the file gives coordinates of its own, which the page does not use. */
  hasPlace: boolean;
  notes: string;
}

/** No map that the page accepts needs a larger block. So a huge one fails before it is read. */
const MAX_BLOCK_BYTES = 40 << 20;

const UNSUPPORTED =
  "this page opens text maps, NumPy arrays and pictures; for a ROS map or a raster, use the astar command";

/** Copies a grid, and frees it. */
function takeMap(grid: Grid, notes: string[] = []): LoadedMap {
  try {
    const { width, height, hasPlace } = grid;
    checkSize(width, height);
    const terrain = { width, height, costs: grid.costs() };
    const [start, goal] = [cellAt(terrain, grid.start), cellAt(terrain, grid.goal)];
    return { terrain, start, goal, hasPlace, notes: notes.join("; ") };
  } finally {
    grid.free();
  }
}

export function generateMap({ generator, ...options }: Recipe): LoadedMap {
  checkSize(options.width, options.height);
  return takeMap(Grid.generate(generator, options));
}

/** `holdsCosts` is the program's `--cells costs`. */
export function readMap(bytes: Uint8Array, holdsCosts = false): LoadedMap {
  const notes: string[] = [];
  try {
    const grid = Grid.parse(bytes, {
      cells: holdsCosts ? "costs" : undefined,
      maxBlockBytes: MAX_BLOCK_BYTES,
      onNote: (note) => notes.push(note),
    });
    return takeMap(grid, notes);
  } catch (error) {
    const code = error instanceof AstarError ? error.code : undefined;
    if (code === "memory" || code === "too-large") throw new Error(TOO_LARGE);
    throw code === "unsupported" ? new Error(UNSUPPORTED) : error;
  }
}

/** Passes an opaque picture to the library as a PPM file. */
export function readPixels({ data, width, height }: ImageData): LoadedMap {
  const header = new TextEncoder().encode(`P6 ${width} ${height} 255\n`);
  const file = new Uint8Array(header.length + 3 * width * height);
  file.set(header);
  for (let from = 0, to = header.length; from < data.length; from++) {
    if (from % 4 !== 3) file[to++] = data[from];
  }
  return readMap(file);
}

export function fitsAscii({ costs }: Terrain): boolean {
  return costs.every((cost) => Number.isInteger(cost) && cost <= 9);
}

/** A map as ASCII, or as CSV if it has costs that ASCII cannot hold. */
export function writeMap(terrain: Terrain, start: Cell, goal: Cell): string {
  const grid = new Grid(terrain.costs, terrain.width);
  try {
    const ends = { start: pointOf(terrain, start), goal: pointOf(terrain, goal) };
    return grid.toText({ format: fitsAscii(terrain) ? "ascii" : "csv", ...ends });
  } finally {
    grid.free();
  }
}
