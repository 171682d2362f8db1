/** Reads the values that are typed into the page or given in a link. Each throws if one is bad. */
import type { Cell, Terrain } from "./scene";

export function parseChoice<T extends string>(
  what: string,
  text: string,
  choices: Record<T, string>,
): T {
  if (Object.hasOwn(choices, text)) return text as T;
  throw new Error(`the ${what} must be one of ${Object.keys(choices).join(", ")}`);
}

export function parseNumber(what: string, text: string, least: number, most: number): number {
  const value = text.trim() === "" ? NaN : Number(text);
  if (value >= least && value <= most) return value;
  throw new Error(`the ${what} must be a number from ${least} to ${most}`);
}

export function parseCount(what: string, text: string, least: number): number {
  if (/^\s*\d+\s*$/.test(text) && Number(text) >= least) return Number(text);
  throw new Error(`the ${what} must be a whole number, at least ${least}`);
}

export function parseWeight(text: string): number {
  return parseNumber("weight", text, 1, 1000);
}

export function parseSeed(text: string): bigint {
  if (/^\s*\d{1,20}\s*$/.test(text) && BigInt(text) < 2n ** 64n) return BigInt(text);
  throw new Error("the seed must be a whole number, from 0 and below 2⁶⁴");
}

export function parseCell(what: string, text: string, { width, height }: Terrain): Cell {
  const [, x, y] = (/^\s*(\d+)\s*[, ]\s*(\d+)\s*$/.exec(text) ?? []).map(Number);
  if (x < width && y < height) return y * width + x;
  throw new Error(`the ${what} must be a cell from 0,0 to ${width - 1},${height - 1}`);
}
