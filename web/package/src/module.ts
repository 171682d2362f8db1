/** The C library as a WebAssembly module, with the functions of web/binding. It starts without
 * `await` and without a second file, since bundlers need to be set up for either. */
import base64 from "../../../build-web/astar.wasm.lzma";
import { unpack } from "./lzma.js";

/** An address in the module's memory. 0 is C's NULL. */
export type Address = number;
/** An `astar_status`. 0 is success. */
export type Status = number;
/** Gives the name of an enum's value, or 0 past the last one. */
export type NameOf = (value: number) => Address;

type Cell = [x: number, y: number];
type Size = [width: number, height: number];
type Pair = [x1: number, y1: number, x2: number, y2: number];

interface Exports {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  malloc: (bytes: number) => Address;
  free: (block: Address) => void;
  web_reply_address: () => Address;

  astar_version: () => Address;
  astar_status_text: NameOf;
  astar_generator_name: NameOf;
  astar_heuristic_name: NameOf;
  astar_cut_corners_name: NameOf;
  astar_step_cost_name: NameOf;
  astar_ties_name: NameOf;
  astar_outcome_name: NameOf;
  web_algorithm_name: NameOf;
  astar_generator_cut_corners: (generator: number) => number;
  web_algorithm_takes: (algorithm: number) => number;

  web_map_create: (costs: Address, ...size: Size) => Status;
  web_map_generate: (kind: number, ...rest: [...Size, seed: bigint, density: number]) => Status;
  web_map_read: (bytes: Address, count: number, cells: number, maxBlockBytes: number) => Status;
  web_map_write: (map: Address, format: number, ...ends: Pair) => Status;
  astar_map_destroy: (map: Address) => void;
  web_map_grid: (map: Address) => Address;
  astar_grid_width: (grid: Address) => number;
  astar_grid_height: (grid: Address) => number;
  web_map_has_place: (map: Address) => number;
  web_map_default_end: (map: Address, isGoal: boolean) => number;
  web_map_cost: (map: Address, ...cell: Cell) => number;
  web_map_costs: (map: Address, costs: Address) => void;
  web_map_fill: (map: Address, ...rest: [...Cell, ...Size, cost: number]) => Status;
  web_map_paste: (map: Address, ...rest: [...Cell, costs: Address, ...Size]) => Status;
  web_map_link: (map: Address, ...rest: [...Pair, cost: number]) => Status;
  web_map_unlink: (map: Address, ...cells: Pair) => Status;

  web_world_create: (
    map: Address,
    hex: number,
    wrap: number,
    diagonal: number,
    radius: number,
    margin: number,
    square: number,
    changes: Address,
    changeCount: number,
  ) => Status;
  astar_world_destroy: (world: Address) => void;
  astar_world_refresh: (world: Address) => Status;

  web_search_create: () => Status;
  web_search_destroy: (search: Address) => void;
  web_search_begin: (search: Address, world: Address, request: Address) => Status;
  web_search_step: (search: Address, budget: number) => Status;
  astar_pose_gear: (poses: Address, count: number, at: number) => number;

  web_field_begin: (world: Address, request: Address, toward: boolean) => Status;
  astar_field_destroy: (field: Address) => void;
  astar_field_begin_refresh: (field: Address) => Status;
  web_field_step: (field: Address, budget: number) => Status;
  astar_field_horizon: (field: Address) => number;
  astar_field_layer: (field: Address, layer: number, scale: number, numbers: Address) => Status;
  web_field_cost: (field: Address, ...cell: Cell) => number;
  web_field_nearest: (field: Address, ...cell: Cell) => number;
  web_field_next: (field: Address, ...cell: Cell) => Address;
  web_field_path: (
    field: Address,
    ...rest: [...Cell, cells: Address, capacity: number, count: Address]
  ) => Status;

  web_fleet_create: (
    world: Address,
    neighbours: number,
    cutCorners: number,
    seed: bigint,
    improve: number,
    timeout: number,
  ) => Status;
  astar_fleet_destroy: (fleet: Address) => void;
  web_fleet_add: (fleet: Address, ...cells: Pair) => Status;
  astar_fleet_add_random: (fleet: Address, count: number) => Status;
  astar_fleet_remove: (fleet: Address, agent: number) => Status;
  web_fleet_set_goal: (fleet: Address, agent: number, ...goal: Cell) => Status;
  web_fleet_positions: (fleet: Address) => Address;
  astar_fleet_step: (fleet: Address) => Status;
  web_fleet_plan: (fleet: Address) => Status;
  web_fleet_path: (fleet: Address, agent: number) => Address;
}

const BAD_DESCRIPTOR = 8;

function start(): Exports {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  const module = new WebAssembly.Module(unpack(packed));

  // Of a system, the library needs only a clock. Every call about files fails.
  const system: WebAssembly.ModuleImports = {};
  for (const { name } of WebAssembly.Module.imports(module)) system[name] = () => BAD_DESCRIPTOR;
  system.clock_time_get = (_clock: number, _precision: bigint, time: Address) => {
    const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
    new DataView(c.memory.buffer).setBigInt64(time >>> 0, nanoseconds, true);
    return 0;
  };
  const instance = new WebAssembly.Instance(module, { wasi_snapshot_preview1: system });
  return instance.exports as unknown as Exports;
}

/** @internal */
export const c = start();
c._initialize();
