/** The C library as a WebAssembly module, with the functions of web/binding. */
import base64 from "../../../build-web/astar.wasm.gz";

/** An address in the module's memory. 0 is C's NULL. */
export type Address = number;
/** The address of a sentence that says why a call failed, or 0. */
type Reason = Address;

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(bytes: number): Address;
  free(block: Address): void;

  astar_generator_name: NameOf;
  astar_heuristic_name: NameOf;
  astar_cut_corners_name: NameOf;
  astar_ties_name: NameOf;
  astar_outcome_name: NameOf;
  web_algorithm_name: NameOf;
  astar_generator_cut_corners(generator: number): number;
  web_algorithm_takes(algorithm: number): number;

  web_generate(kind: number, width: number, height: number, seed: bigint, density: number): Address;
  web_read(bytes: Address, count: number, holdsCosts: boolean): Address;
  web_read_pixels(rgba: Address, width: number, height: number): Address;
  web_copy_costs(costs: Address): void;
  web_write(costs: Address, width: number, height: number, start: number, goal: number): Address;

  web_set_map(costs: Address, width: number, height: number): Reason;
  web_set_rows(costs: Address, top: number, count: number): Reason;
  web_set_moves(neighbours: number, cutCorners: number): Reason;
  web_begin(
    slot: number,
    start: number,
    goal: number,
    algorithm: number,
    heuristic: number,
    weight: number,
    ties: number,
    isWatched: boolean,
  ): Reason;
  web_step(slot: number, budget: number): Address;
  web_field_begin(goal: number): Reason;
  web_field_step(budget: number): Reason;
  web_field_is_complete(): number;
  web_field_costs(costs: Address): Reason;
  web_field_next(cell: number): number;
}

/** Gives the name of an enum's value, or 0 past the last one. */
export type NameOf = (value: number) => Address;

/** The module's functions, once `loadLibrary` has finished. */
export let c: Exports;

const BAD_DESCRIPTOR = 8;
const DECODER = new TextDecoder();

export async function loadLibrary(): Promise<void> {
  const packed = new Blob([Uint8Array.from(atob(base64), (s) => s.charCodeAt(0))]);
  const bytes = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  const module = await WebAssembly.compile(await bytes.arrayBuffer());

  // Of a system, the library needs only a clock. Every call about files fails.
  const system: WebAssembly.ModuleImports = {};
  for (const { name } of WebAssembly.Module.imports(module)) system[name] = () => BAD_DESCRIPTOR;
  system.clock_time_get = (_clock: number, _precision: bigint, time: Address) => {
    new BigInt64Array(c.memory.buffer, time, 1)[0] = BigInt(Math.round(performance.now() * 1e6));
    return 0;
  };
  const instance = await WebAssembly.instantiate(module, { wasi_snapshot_preview1: system });
  c = instance.exports as unknown as Exports;
  c._initialize();
}

export function textAt(address: Address): string {
  const bytes = new Uint8Array(c.memory.buffer, address);
  return DECODER.decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** Throws the reason that a call gave, if it gave one. */
export function check(reason: Reason): void {
  if (reason !== 0) throw new Error(textAt(reason));
}

/** Lends `use` a block of the module's memory. */
export function withBlock<T>(bytes: number, use: (block: Address) => T): T {
  const block = c.malloc(bytes + 1);
  if (block === 0) throw new Error("out of memory");
  try {
    return use(block);
  } finally {
    c.free(block);
  }
}

/** Lends `use` a copy of an array, in the module's memory. */
export function withCopy<T>(array: ArrayBufferView, use: (copy: Address) => T): T {
  return withBlock(array.byteLength, (block) => {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    new Uint8Array(c.memory.buffer).set(bytes, block);
    return use(block);
  });
}
