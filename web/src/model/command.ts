/** The `astar` commands that give a scene's results: one for each search, and one for the field. */
import { cornersOf } from "astar-grid";
import { writeMap } from "../library/maps";
import type { Race, Run } from "./race";
import { savedNameOf } from "./saved-name";
import { cellText, type Scene } from "./scene";

/** A map of up to this many cells is written into the command itself. */
const MAX_WRITTEN_CELLS = 10_000;

export function commandsOf({ scene, runs }: Race): string {
  const { terrain } = scene;
  const { before, words } = mapSource(scene);
  const from = ["--from", cellText(terrain, scene.start)];
  const to = ["--to", cellText(terrain, scene.goal)];
  const commands = runs.map((run) => [
    ...words,
    ...from,
    ...to,
    ...moveWords(scene, run),
    ...searchWords(run),
  ]);
  if (scene.showsField) commands.push(["field", ...words, ...to, ...moveWords(scene)]);
  return commands.map((command) => `${before}astar ${command.map(quote).join(" ")}`).join("\n");
}

/** Whether the commands read the file that Save map writes. */
export function needsSavedMap({ mapArguments, terrain }: Scene): boolean {
  return !mapArguments && terrain.costs.length > MAX_WRITTEN_CELLS;
}

function mapSource(scene: Scene): { before: string; words: readonly string[] } {
  if (scene.mapArguments) return { before: "", words: scene.mapArguments };
  if (needsSavedMap(scene)) return { before: "", words: ["--map", savedNameOf(scene)] };
  const text = writeMap(scene.terrain, scene.start, scene.goal);
  return { before: `printf ${quote(text.replaceAll("\n", "\\n"))} | `, words: ["--map", "-"] };
}

function moveWords(
  { neighbours, corners, name, mapArguments, recipe }: Scene,
  run?: Run,
): string[] {
  if (neighbours === "hex") return ["--hex", "odd-r"];
  const usual = name === undefined && mapArguments ? cornersOf(recipe.generator) : "never";
  // The program warns of an option that has no effect.
  const meetsCorners = neighbours !== "4" || run?.search.algorithm === "theta";
  return [
    ...(neighbours === "8" ? [] : ["--neighbours", neighbours]),
    ...(meetsCorners && corners !== usual ? ["--cut-corners", corners] : []),
  ];
}

/** The tie rule is always named, since the program's default is the fast search. */
function searchWords({ search, result }: Run): string[] {
  const words = ["--algo", search.algorithm];
  if (search.heuristic !== "default") words.push("--heuristic", search.heuristic);
  if (search.weight > 1) words.push("--weight", `${search.weight}`);
  if (result && result.ties !== "default") words.push("--ties", result.ties);
  return words;
}

function quote(word: string): string {
  return /^[\w.,/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
