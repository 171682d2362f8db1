/** Generating, reading and writing maps. */
import { type Cell, checkSize, type Recipe, type Terrain, TOO_LARGE } from "../model/scene";
import { type Address, c, textAt, withBlock, withCopy } from "./module";
import { valueOf } from "./names";

export interface LoadedMap {
  terrain: Terrain;
  start: Cell;
  goal: Cell;
  /** Whether the file gives coordinates of its own, which the page does not use. */
  hasPlace: boolean;
  notes: string;
}

const ERROR_MEMORY = 1;
const ERROR_TOO_LARGE = 3;
const ERROR_UNSUPPORTED = 5;

const UNSUPPORTED =
  "this page opens text maps, NumPy arrays and pictures; for a ROS map or a raster, use the astar command";

/** Reads a `map_report`, and fetches its map. */
function takeMap(report: Address): LoadedMap {
  const fields = new Int32Array(c.memory.buffer, report, 8);
  const [status, width, height, startX, startY, goalX, goalY, hasPlace] = fields;
  const message = textAt(report + fields.byteLength);
  if (status === ERROR_MEMORY || status === ERROR_TOO_LARGE) throw new Error(TOO_LARGE);
  if (status === ERROR_UNSUPPORTED) throw new Error(UNSUPPORTED);
  if (status !== 0) throw new Error(message);
  checkSize(width, height);
  const costs = withBlock(4 * width * height, (block) => {
    c.web_copy_costs(block);
    return new Float32Array(c.memory.buffer, block, width * height).slice();
  });
  return {
    terrain: { width, height, costs },
    start: startY * width + startX,
    goal: goalY * width + goalX,
    hasPlace: hasPlace !== 0,
    notes: message,
  };
}

export function generateMap({ generator, width, height, seed, density }: Recipe): LoadedMap {
  checkSize(width, height);
  const kind = valueOf(generator, c.astar_generator_name);
  return takeMap(c.web_generate(kind, width, height, seed, density));
}

/** `holdsCosts` is the program's `--cells costs`. */
export function readMap(bytes: Uint8Array, holdsCosts = false): LoadedMap {
  if (bytes.length === 0) throw new Error("the file is empty");
  return takeMap(withCopy(bytes, (copy) => c.web_read(copy, bytes.length, holdsCosts)));
}

export function readPixels({ data, width, height }: ImageData): LoadedMap {
  return takeMap(withCopy(data, (copy) => c.web_read_pixels(copy, width, height)));
}

/** A map as ASCII, or as CSV if it has costs that ASCII cannot hold. */
export function writeMap(
  { costs, width, height }: Terrain,
  start: Cell,
  goal: Cell,
): { text: string; extension: "txt" | "csv" } {
  const address = withCopy(costs, (copy) => c.web_write(copy, width, height, start, goal));
  if (address === 0) throw new Error("out of memory");
  const text = textAt(address);
  c.free(address);
  return { text, extension: text.startsWith("costs") ? "csv" : "txt" };
}
