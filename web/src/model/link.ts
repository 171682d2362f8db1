/** A scene as the fragment of a link. docs/playground.md describes it. */
import { cornersOf } from "astar-grid";
import type { View } from "../draw/camera";
import { withoutIdleOptions } from "../library/options";
import { LESSONS } from "./lessons";
import { FIRST_RECIPE, generatedPart } from "./maps";
import { packCosts, plainCosts, unpackCosts } from "./packed-costs";
import * as model from "./scene";
import type { Recipe, Scene, Search, Terrain } from "./scene";
import { parseCell, parseChoice, parseCount, parseNumber, parseSeed, parseWeight } from "./values";

export interface Link {
  scene: Scene;
  /** The step at which the search is paused, unless that is its end. */
  step?: number;
  /** Where the view is zoomed in, if it is. */
  view?: View;
  /** The search whose steps are described, from 0. */
  followed?: number;
}

const KEYS =
  "map size seed density name cells from to neighbours corners search field lesson before step view follow";

/** Packing a large map takes a while, so it is done once. */
const packed = new WeakMap<Terrain, string>();

function isGenerated({ name, mapArguments }: Scene): boolean {
  return name === undefined && mapArguments !== undefined;
}

export async function writeLink(link: Link): Promise<string> {
  for (const scene of [link.scene, link.scene.beforeLesson]) {
    if (scene && !isGenerated(scene) && !packed.has(scene.terrain))
      packed.set(scene.terrain, await packCosts(scene.terrain.costs));
  }
  return writeLinkAtOnce(link);
}

/** The link is longer if its map has not been packed yet. */
export function writeLinkAtOnce({ scene, step, view, followed }: Link): string {
  const { terrain, recipe, name, beforeLesson } = scene;
  const pairs: [string, string | number | undefined][] = [
    ["map", recipe.generator],
    ["size", `${terrain.width}x${terrain.height}`],
    ["seed", recipe.seed.toString()],
    ["density", recipe.density],
    ["from", model.cellText(terrain, scene.start)],
    ["to", model.cellText(terrain, scene.goal)],
    ["neighbours", scene.neighbours],
    ["corners", scene.corners],
    ...scene.searches.map((s): [string, string] => [
      "search",
      [s.algorithm, s.heuristic, s.weight, s.ties].join(),
    ]),
    ["field", scene.showsField ? 1 : undefined],
    ["lesson", scene.lesson === undefined ? undefined : scene.lesson + 1],
    ["step", step],
    ["view", view && [view.x, view.y, view.zoom].map((n) => n.toFixed(2)).join()],
    ["follow", followed ? followed + 1 : undefined],
    ["before", beforeLesson && encodeURIComponent(writeLinkAtOnce({ scene: beforeLesson }))],
    // Unlike `encodeURIComponent`, this takes a name that is not well-formed Unicode.
    ["name", name && new URLSearchParams({ name }).toString().slice("name=".length)],
    ["cells", isGenerated(scene) ? undefined : (packed.get(terrain) ?? plainCosts(terrain.costs))],
  ];
  return pairs.flatMap(([key, value]) => (value === undefined ? [] : `${key}=${value}`)).join("&");
}

/** Throws if any part of the scene is bad. A part that is missing has its default, as has a bad
 * one that only says how to look at the scene. */
export async function readLink(fragment: string): Promise<Link> {
  const values = new URLSearchParams(fragment);
  for (const key of values.keys()) {
    if (!KEYS.split(" ").includes(key))
      throw new Error(`“${key.slice(0, 30)}” is no part of a scene`);
  }
  const read = <T>(key: string, parse: (text: string) => T): T | undefined => {
    const text = values.get(key);
    return text === null ? undefined : parse(text);
  };

  const recipe: Recipe = {
    ...FIRST_RECIPE,
    generator: read("map", (s) => parseChoice("map", s, model.GENERATORS)) ?? "rooms",
    seed: read("seed", parseSeed) ?? FIRST_RECIPE.seed,
    density: read("density", (s) => parseNumber("density", s, 0, 1)) ?? FIRST_RECIPE.density,
    ...read("size", parseSize),
  };
  const map = await mapOf(recipe, values);
  const searches = values.getAll("search").map(parseSearch);
  if (searches.length > model.MAX_SEARCHES) throw new Error("it has more than four searches");
  const scene: Scene = {
    ...map,
    // The size of a file's map is not one that was chosen for generated maps.
    recipe:
      map.name === undefined
        ? recipe
        : { ...recipe, width: FIRST_RECIPE.width, height: FIRST_RECIPE.height },
    start: read("from", (s) => parseCell("start", s, map.terrain)) ?? map.start,
    goal: read("to", (s) => parseCell("goal", s, map.terrain)) ?? map.goal,
    neighbours: read("neighbours", (s) => parseChoice("neighbours", s, model.NEIGHBOURS)) ?? "8",
    corners:
      read("corners", (s) => parseChoice("corner rule", s, model.CORNERS)) ??
      cornersOf(recipe.generator),
    searches: searches.length > 0 ? searches : [model.searchBy("astar")],
    showsField: read("field", (s) => parseNumber("field", s, 0, 1)) === 1,
    lesson: read("lesson", (s) => Math.floor(parseNumber("lesson", s, 1, LESSONS.length)) - 1),
  };
  const readIfGood = <T>(key: string, parse: (text: string) => T): T | undefined => {
    try {
      return read(key, parse);
    } catch {
      return undefined;
    }
  };
  const before = scene.lesson === undefined ? undefined : read("before", readLink);
  return {
    scene: { ...scene, beforeLesson: (await before?.catch(() => undefined))?.scene },
    step: readIfGood("step", (s) => parseCount("step", s, 0)),
    view: readIfGood("view", parseView),
    followed: readIfGood(
      "follow",
      (s) => Math.min(parseCount("search", s, 1), scene.searches.length) - 1,
    ),
  };
}

async function mapOf(
  recipe: Recipe,
  values: URLSearchParams,
): Promise<Pick<Scene, "terrain" | "start" | "goal" | "name" | "mapArguments">> {
  const [cells, name] = [values.get("cells"), values.get("name") ?? undefined];
  if (cells === null && name === undefined) return generatedPart(recipe);
  const { width, height } = recipe;
  const costs = await unpackCosts(cells ?? "", width * height);
  return { terrain: { width, height, costs }, start: 0, goal: costs.length - 1, name };
}

function parseSize(text: string): { width: number; height: number } {
  const sides = text.split("x").map((side) => parseCount("size", side, 1));
  if (sides.length > 2) throw new Error("the size must be a width and a height");
  const [width, height = width] = sides;
  model.checkSize(width, height);
  return { width, height };
}

function parseSearch(text: string): Search {
  const [name, heuristic = "default", weight = "1", ties = "default"] = text.split(",");
  return withoutIdleOptions({
    algorithm: parseChoice("algorithm", name, model.ALGORITHMS),
    heuristic: parseChoice("heuristic", heuristic, model.HEURISTICS),
    weight: parseWeight(weight),
    ties: parseChoice("tie rule", ties, model.TIES),
  });
}

function parseView(text: string): View {
  const [x, y = "", zoom = ""] = text.split(",");
  const parse = (part: string): number => parseNumber("view", part, -1e9, 1e9);
  return { x: parse(x), y: parse(y), zoom: parse(zoom) };
}
