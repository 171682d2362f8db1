/** Putting a map into a scene. */
import { cornersOf } from "astar-grid";
import { generateMap, type LoadedMap } from "../library/maps";
import { type Corners, type Recipe, type Scene, searchBy } from "./scene";

/** The program's own defaults. */
export const FIRST_RECIPE: Recipe = {
  generator: "rooms",
  width: 20,
  height: 20,
  seed: 1n,
  density: 0.3,
};

type MapPart = Pick<
  Scene,
  "terrain" | "start" | "goal" | "name" | "mapArguments" | "lesson" | "beforeLesson"
>;

export function mapPart(map: LoadedMap, name?: string, mapArguments?: string[]): MapPart {
  const { terrain, start, goal } = map;
  return { terrain, start, goal, name, mapArguments, lesson: undefined, beforeLesson: undefined };
}

export function generatedPart(recipe: Recipe): MapPart & Pick<Scene, "recipe"> {
  const { generator, width, height, seed, density } = recipe;
  const words = ["--map", generator, "--size", `${width}x${height}`];
  if (usesSeed(recipe)) words.push("--seed", seed.toString());
  if (generator === "random") words.push("--density", `${density}`);
  return { ...mapPart(generateMap(recipe), undefined, words), recipe };
}

/** The chosen corner rule stays, unless the old map or the new one is meant for a special rule. */
export function cornersForNewMap({ name, recipe, corners }: Scene, meant: Corners): Corners {
  const wasMeant = name === undefined ? cornersOf(recipe.generator) : "never";
  return meant === wasMeant && meant === "never" ? corners : meant;
}

export function usesSeed({ generator }: Recipe): boolean {
  return generator === "random" || generator === "maze";
}

export function firstScene(): Scene {
  return {
    ...generatedPart(FIRST_RECIPE),
    neighbours: "8",
    corners: "never",
    searches: [searchBy("astar")],
    showsField: false,
  };
}
