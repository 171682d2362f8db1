/** Copying into the module's memory, and out of it. */
import { AstarError } from "./error.js";
import { type Address, c } from "./module.js";
import type { Point } from "./options.js";

const DECODER = new TextDecoder();
const MAX_BLOCK_BYTES = 2 ** 31 - 2;

/** A view lasts only until the next call of the library, since the memory may grow. */
export function viewOf<T>(
  kind: new (buffer: ArrayBuffer, offset: number, length: number) => T,
  address: Address,
  length: number,
): T {
  // Addresses above 2 GiB arrive as negative numbers.
  return new kind(c.memory.buffer, address >>> 0, length);
}

export function textAt(address: Address): string {
  const bytes = new Uint8Array(c.memory.buffer, address >>> 0);
  return DECODER.decode(bytes.subarray(0, bytes.indexOf(0)));
}

export function pointsOf(numbers: Int32Array | Float64Array): Point[] {
  const points: Point[] = [];
  for (let i = 0; i < numbers.length; i += 2) points.push([numbers[i], numbers[i + 1]]);
  return points;
}

export function cellsAt(address: Address, count: number): Point[] {
  return pointsOf(viewOf(Int32Array, address, 2 * count));
}

/** Lends `use` a block of the module's memory. */
export function withBlock<T>(bytes: number, use: (block: Address) => T): T {
  const block = bytes <= MAX_BLOCK_BYTES ? c.malloc(bytes + 1) : 0;
  if (block === 0) throw new AstarError("memory", "out of memory");
  try {
    return use(block);
  } finally {
    c.free(block);
  }
}

/** Lends `use` a copy of some numbers, as doubles. */
export function withDoubles<T>(numbers: ArrayLike<number>, use: (copy: Address) => T): T {
  return withBlock(8 * numbers.length, (block) => {
    viewOf(Float64Array, block, numbers.length).set(numbers);
    return use(block);
  });
}

/** The size of the module's memory. It never shrinks, but what is freed is used again. */
export function memoryBytes(): number {
  return c.memory.buffer.byteLength;
}
