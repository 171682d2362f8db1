import { type Rows, withCosts } from "./costs.js";
import { AstarError } from "./error.js";
import { Field } from "./field.js";
import { Fleet } from "./fleet.js";
import { textAt, viewOf, withBlock } from "./memory.js";
import { c } from "./module.js";
import { GENERATORS } from "./names.js";
import type {
  Ends,
  FieldOptions,
  FleetOptions,
  GenerateOptions,
  Generator,
  Options,
  ParseOptions,
  Point,
  PointLike,
  TextOptions,
} from "./options.js";
import { check, madeBy, takeMessage } from "./reply.js";
import { requestOf, SEARCH_KEYS } from "./request.js";
import { Resource } from "./resource.js";
import type { Route } from "./route.js";
import { Search, searchToEnd } from "./search.js";
import { cellOf, checkKeys, choiceOf, numberOf, refuse, seedOf, sizeOf } from "./values.js";
import { RULE_KEYS, Worlds } from "./world.js";

const MOVE_KEYS = [...RULE_KEYS, "neighbours", "cutCorners"];
const FIELD_KEYS = new Set([...MOVE_KEYS, "stepCost", "avoid", "maxCost", "start", "goal"]);
const FLEET_KEYS = new Set([...MOVE_KEYS, "seed", "improve", "timeout"]);

/** A rectangle of cells. Each is a wall, 0, or has a cost above 0 for each unit of distance. Its
 * memory is freed once it is dropped, or at once by `free`. */
export class Grid {
  readonly width: number;
  readonly height: number;
  private readonly map: Resource;
  private readonly worlds: Worlds;

  /** Copies rows of costs. */
  constructor(rows: Rows);
  /** Copies one list of costs, row by row. */
  constructor(costs: ArrayLike<number>, width: number);
  /** @internal */
  // eslint-disable-next-line @typescript-eslint/unified-signatures -- It must stay out of the types.
  constructor(map: Resource);
  constructor(costs: unknown, width?: number) {
    this.map =
      costs instanceof Resource ? costs : mapMadeBy(withCosts(costs, width, c.web_map_create));
    this.map.ownedBy(this);
    this.worlds = new Worlds(this.map);
    this.width = c.astar_grid_width(c.web_map_grid(this.map.address));
    this.height = c.astar_grid_height(c.web_map_grid(this.map.address));
  }

  /** The same options give the same map as the command line's. */
  static generate(generator: Generator, options: GenerateOptions = {}): Grid {
    checkKeys(options, new Set(["width", "height", "seed", "density"]));
    const { width = 20, height = width, seed = 1, density = 0.3 } = options;
    const status = c.web_map_generate(
      choiceOf("generator", generator, GENERATORS),
      sizeOf("width", width),
      sizeOf("height", height),
      seedOf(seed),
      numberOf("density", density),
    );
    return new Grid(mapMadeBy(status));
  }

  /** Reads an ASCII or Moving AI map, a matrix of numbers, a NumPy array or a PNM picture. */
  static parse(content: string | Uint8Array, options: ParseOptions = {}): Grid {
    checkKeys(options, new Set(["cells", "maxBlockBytes", "onNote"]));
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    if (!ArrayBuffer.isView(bytes)) refuse("content", "a string or a Uint8Array");
    if (bytes.length === 0) throw new AstarError("format", "the file is empty");
    const cells = choiceOf("cells", options.cells, [undefined, "walls", "costs"]);
    const limit = numberOf("maxBlockBytes", options.maxBlockBytes ?? Infinity);
    const status = withBlock(bytes.length, (block) => {
      viewOf(Uint8Array, block, bytes.length).set(bytes);
      return c.web_map_read(block, bytes.length, cells, limit);
    });
    const grid = new Grid(mapMadeBy(status));
    for (const note of takeMessage().split("\n")) if (note) options.onNote?.(note);
    return grid;
  }

  /** The file's mark S, or else the first free cell. */
  get start(): Point {
    return this.defaultEnd(false);
  }

  /** The file's mark G, or else the last free cell. */
  get goal(): Point {
    return this.defaultEnd(true);
  }

  /** Whether its file gave coordinates of its own. Points here are cells all the same. */
  get hasPlace(): boolean {
    return c.web_map_has_place(this.map.address) !== 0;
  }

  /** Finds the cheapest route from any start to any goal. */
  find(start: Ends, goal: Ends, options: Options = {}): Route {
    checkKeys(options, SEARCH_KEYS);
    return searchToEnd(this.worlds.of(options), requestOf(start, goal, options));
  }

  /** The same, but the search runs only as it is stepped. */
  begin(start: Ends, goal: Ends, options: Options = {}): Search {
    checkKeys(options, SEARCH_KEYS);
    return new Search(this, this.worlds.of(options), requestOf(start, goal, options));
  }

  /** Finds every cell's way to the nearest goal, or from the nearest start. */
  field(options: FieldOptions): Field {
    const field = this.beginField(options);
    field.step();
    return field;
  }

  /** The same, but the field fills only as it is stepped. */
  beginField(options: FieldOptions): Field {
    checkKeys(options, FIELD_KEYS);
    const { start, goal } = options;
    if (!start === !goal) throw new AstarError("argument", "give a field a `start` or a `goal`");
    const request = requestOf(start ?? [], goal ?? [], options);
    return new Field(this, this.worlds.of(options), request, !start);
  }

  /** Makes a fleet without agents. */
  fleet(options: FleetOptions = {}): Fleet {
    checkKeys(options, FLEET_KEYS);
    return new Fleet(this, this.worlds.of(options), options);
  }

  /** A cell's cost. It is 0 for a wall, and off the grid. */
  get(cell: PointLike): number {
    return c.web_map_cost(this.map.address, ...cellOf("cell", cell));
  }

  set(cell: PointLike, cost: number): void {
    this.fill(cell, 1, 1, cost);
  }

  /** Gives a rectangle one cost. `corner` is its top-left cell. */
  fill(corner: PointLike, width: number, height: number, cost: number): void {
    const size = [sizeOf("width", width), sizeOf("height", height)] as const;
    const cell = cellOf("cell", corner);
    check(c.web_map_fill(this.map.address, ...cell, ...size, numberOf("cost", cost)));
  }

  /** Copies costs into the grid. They are given as for a new grid. */
  paste(corner: PointLike, rows: Rows): void;
  paste(corner: PointLike, costs: ArrayLike<number>, width: number): void;
  paste(corner: PointLike, costs: unknown, width?: number): void {
    const cell = cellOf("cell", corner);
    check(withCosts(costs, width, (...all) => c.web_map_paste(this.map.address, ...cell, ...all)));
  }

  /** Adds a one-way move, such as a portal. Between neighbours, the cost 0 forbids the step. */
  link(from: PointLike, to: PointLike, cost: number): void {
    const cells = [...cellOf("from", from), ...cellOf("to", to)] as const;
    check(c.web_map_link(this.map.address, ...cells, numberOf("cost", cost)));
  }

  unlink(from: PointLike, to: PointLike): void {
    check(c.web_map_unlink(this.map.address, ...cellOf("from", from), ...cellOf("to", to)));
  }

  /** A copy of every cell's cost, row by row. */
  costs(): Float32Array<ArrayBuffer> {
    const count = this.width * this.height;
    return withBlock(4 * count, (block) => {
      c.web_map_costs(this.map.address, block);
      return viewOf(Float32Array, block, count).slice();
    });
  }

  /** The map as a file's content. It throws if the format cannot hold the costs. */
  toText(options: TextOptions = {}): string {
    checkKeys(options, new Set(["format", "start", "goal"]));
    const format = choiceOf("format", options.format ?? "ascii", ["ascii", "movingai", "csv"]);
    const start = cellOf("start", options.start ?? [-1, -1]);
    const goal = cellOf("goal", options.goal ?? [-1, -1]);
    const address = madeBy(c.web_map_write(this.map.address, format, ...start, ...goal));
    try {
      return textAt(address);
    } finally {
      c.free(address);
    }
  }

  /** Frees its memory now, with that of its searches, fields and fleets. Routes stay usable. */
  free(): void {
    this.map.free();
  }

  private defaultEnd(isGoal: boolean): Point {
    const cell = c.web_map_default_end(this.map.address, isGoal);
    return [cell % this.width, Math.floor(cell / this.width)];
  }
}

function mapMadeBy(status: number): Resource {
  return new Resource(madeBy(status), c.astar_map_destroy);
}
