/** The name of a saved map. It has a hash of the map, so that no other map's file can have it. It
 * also has any unusual moves, which the file itself cannot hold. */
import { fitsAscii } from "../library/maps";
import type { Corners, Neighbours, Scene, Terrain } from "./scene";

export type Moves = Pick<Scene, "neighbours" | "corners">;

const NAME = /^astar-map-[\da-f]{8}(?:-(4|hex|any))?(?:-cut-(one|always))?\W/;

/** FNV-1a over the width and the bytes of the costs. */
function hashOf({ width, costs }: Terrain): string {
  const bytes = new Uint8Array(costs.buffer, costs.byteOffset, costs.byteLength);
  let hash = 0x811c9dc5 ^ width;
  for (let i = 0; i < bytes.length; i++) hash = Math.imul(hash ^ bytes[i], 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}

/** The part of a name that states the moves. It is empty for the usual ones. */
export function movesPart({ neighbours, corners }: Moves): string {
  const cut = corners === "never" || neighbours === "hex" ? "" : `-cut-${corners}`;
  return (neighbours === "8" ? "" : `-${neighbours}`) + cut;
}

export function savedNameOf(scene: Scene): string {
  const { terrain } = scene;
  return `astar-map-${hashOf(terrain)}${movesPart(scene)}.${fitsAscii(terrain) ? "txt" : "csv"}`;
}

/** The moves that a map was saved with, if the page named its file. */
export function movesInName(name: string): Moves | undefined {
  const parts: (string | undefined)[] | null = NAME.exec(name);
  if (!parts) return undefined;
  const [, neighbours = "8", corners = "never"] = parts;
  return { neighbours: neighbours as Neighbours, corners: corners as Corners };
}
