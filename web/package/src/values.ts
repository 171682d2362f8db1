/** Checks that a caller's values are of the kinds that C can take. The library checks the rest. */
import { AstarError } from "./error.js";
import type { Point } from "./options.js";

export function refuse(what: string, wanted: string): never {
  throw new AstarError("argument", `it must be ${wanted}`, what);
}

export function numberOf(what: string, value: unknown): number {
  return typeof value === "number" && !Number.isNaN(value) ? value : refuse(what, "a number");
}

/** A whole number from 0, or Infinity. */
export function countOf(what: string, value: unknown): number {
  const isCount = typeof value === "number" && value >= 0 && Math.floor(value) === value;
  return isCount ? value : refuse(what, "a whole number, at least 0");
}

/** A count that fits in 32 bits. A larger one is cut down, and is still too large for any grid. */
export function sizeOf(what: string, value: unknown): number {
  return Math.min(countOf(what, value), 2 ** 30);
}

export function seedOf(value: unknown): bigint {
  const seed = Number.isSafeInteger(value) ? BigInt(value as number) : value;
  const fits = typeof seed === "bigint" && seed === BigInt.asUintN(64, seed);
  return fits ? seed : refuse("seed", "a whole number, from 0 and below 2^64");
}

export function choiceOf(what: string, value: unknown, names: readonly unknown[]): number {
  const index = names.indexOf(value);
  return index >= 0 ? index : refuse(what, `one of ${names.filter(Boolean).join(", ")}`);
}

export function pointOf(what: string, value: unknown): Point {
  const isPoint =
    Array.isArray(value) &&
    value.length === 2 &&
    Number.isFinite(value[0]) &&
    Number.isFinite(value[1]);
  return isPoint ? (value as Point) : refuse(what, "given as [x, y]");
}

/** The cell whose centre is nearest to a point. Far off any grid, it does not wrap round in C. */
export function cellOf(what: string, value: unknown): Point {
  const [x, y] = pointOf(what, value);
  const nearest = (at: number): number => Math.max(-1, Math.min(Math.round(at), 2 ** 30));
  return [nearest(x), nearest(y)];
}

export function checkKeys(options: object, known: ReadonlySet<string>): void {
  for (const key of Object.keys(options)) {
    if (!known.has(key)) {
      const names = [...known].join(", ");
      throw new AstarError("argument", `this call has no such option; it takes ${names}`, key);
    }
  }
}
