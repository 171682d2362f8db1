/** The controls for the map, the ends and the moves. */
import { cornersOf } from "astar-grid";
import type { App } from "../app";
import { cornersForNewMap, generatedPart, usesSeed } from "../model/maps";
import {
  cellText,
  CORNERS,
  GENERATORS,
  NEIGHBOURS,
  type Recipe,
  type Scene,
  WALL,
} from "../model/scene";
import { parseCell, parseChoice, parseCount, parseNumber, parseSeed } from "../model/values";
import { addChoices, input, select } from "./dom";
import { onChange } from "./message";

export function connectSettings(app: App): void {
  const ownMap = new Option("", "own");
  ownMap.disabled = true;
  addChoices(select("map"), GENERATORS);
  addChoices(select("neighbours"), NEIGHBOURS);
  addChoices(select("corners"), CORNERS);

  const on = (
    control: HTMLInputElement | HTMLSelectElement,
    edit: (text: string) => Partial<Scene>,
  ): void => onChange(control, (text) => app.commit({ ...app.scene, ...edit(text) }), show);
  const regenerate = (change: Partial<Recipe>): Partial<Scene> =>
    generatedPart({ ...app.scene.recipe, ...change });

  on(select("map"), (text) => {
    const generator = parseChoice("map", text, GENERATORS);
    const corners = cornersForNewMap(app.scene, cornersOf(generator));
    return { ...regenerate({ generator }), corners };
  });
  on(input("width"), (text) => regenerate({ width: parseCount("width", text, 1) }));
  on(input("height"), (text) => regenerate({ height: parseCount("height", text, 1) }));
  on(input("seed"), (text) => regenerate({ seed: parseSeed(text) }));
  on(input("density"), (text) => regenerate({ density: parseNumber("density", text, 0, 1) }));
  on(select("neighbours"), (text) => ({ neighbours: parseChoice("neighbours", text, NEIGHBOURS) }));
  on(select("corners"), (text) => ({ corners: parseChoice("corner rule", text, CORNERS) }));
  for (const end of ["start", "goal"] as const) {
    on(input(end), (text) => {
      const cell = parseCell(end, text, app.scene.terrain);
      if (app.scene.terrain.costs[cell] === WALL) throw new Error(`${text} is a wall`);
      return { [end]: cell };
    });
  }

  function show(): void {
    const { recipe, terrain, name, mapArguments, neighbours } = app.scene;
    const isOwn = name !== undefined;
    // An edited map has an entry of its own, so that choosing its generator again starts afresh.
    ownMap.text = name ?? `${GENERATORS[recipe.generator]}, edited`;
    if (isOwn || !mapArguments) select("map").append(ownMap);
    else ownMap.remove();
    set(select("map"), ownMap.isConnected ? ownMap.value : recipe.generator);
    set(input("width"), terrain.width, !isOwn);
    set(input("height"), terrain.height, !isOwn);
    set(input("seed"), recipe.seed, !isOwn && usesSeed(recipe));
    set(input("density"), recipe.density, !isOwn && recipe.generator === "random");
    set(input("start"), cellText(terrain, app.scene.start));
    set(input("goal"), cellText(terrain, app.scene.goal));
    set(select("neighbours"), neighbours);
    set(select("corners"), app.scene.corners, neighbours !== "hex");
  }
  app.watch(() => [app.scene], show);
}

function set(
  control: HTMLInputElement | HTMLSelectElement,
  value: string | number | bigint,
  isEnabled = true,
): void {
  control.value = String(value);
  control.disabled = !isEnabled;
}
