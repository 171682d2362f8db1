/** A caller's table of costs, copied into the module's memory. */
import { viewOf, withBlock } from "./memory.js";
import type { Address } from "./module.js";
import { refuse, sizeOf } from "./values.js";

export type Rows = readonly ArrayLike<number>[];

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** A typed array holds only numbers. In any other, a text or a hole would quietly be a wall. */
function holdsNumbers(value: unknown): value is ArrayLike<number> {
  if (!Array.isArray(value)) return isList(value);
  return value.findIndex((cost) => typeof cost !== "number") < 0;
}

/** The costs are rows, or else one list whose rows have `width` cells. */
export function withCosts<T>(
  costs: unknown,
  width: number | undefined,
  use: (copy: Address, width: number, height: number) => T,
): T {
  const parts: unknown = width === undefined ? costs : [costs];
  if (!Array.isArray(parts) || !parts.every(holdsNumbers) || parts.length === 0) {
    refuse("costs", "rows of numbers, or one list of numbers with a width");
  }
  const { length } = parts[0];
  const across = sizeOf("width", width ?? length);
  if (parts.some((part) => part.length !== length) || length % across !== 0) {
    refuse("costs", "whole rows of one length");
  }
  const count = parts.length * length;
  return withBlock(8 * count, (block) => {
    const copy = viewOf(Float64Array, block, count);
    parts.forEach((part, i) => copy.set(part, i * length));
    return use(block, across, count / across);
  });
}
