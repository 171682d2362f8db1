/** Runs the program that the page and the package are held to. */
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PROGRAM = resolve(process.env.ASTAR ?? join(ROOT, "build/astar"));

/** The program runs here, and downloads are saved here. */
export const FOLDER = mkdtempSync(join(tmpdir(), "astar-web-"));
process.on("exit", () => rmSync(FOLDER, { recursive: true }));

/** @param {string} name */
export function which(name) {
  return execFileSync("which", [name], { encoding: "utf8" }).trim();
}

/** Runs a shell command with the program on the PATH.
 * @param {string} command */
export function shell(command) {
  const env = { ...process.env, PATH: `${dirname(PROGRAM)}:${process.env.PATH}` };
  const done = spawnSync("sh", ["-c", command], { cwd: FOLDER, env, encoding: "utf8" });
  return { output: done.stdout, errors: done.stderr };
}

/** A result without a path has the cost Infinity.
 * @type {(command: string) => { status: string, cost: number, expanded: number }} */
export const planned = (command) => {
  const { output, errors } = shell(`${command} --format json`);
  assert.ok(output, `${command}\n${errors}`);
  const { status, cost, expanded } = JSON.parse(output);
  return { status, cost: cost ?? Infinity, expanded };
};
