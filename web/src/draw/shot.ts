/** All that one drawing of a search needs. */
import type { Race, Run } from "../model/race";
import type { Cell } from "../model/scene";
import type { Camera } from "./camera";
import type { Palette } from "./palette";

export interface Shot {
  context: CanvasRenderingContext2D;
  camera: Camera;
  palette: Palette;
  race: Race;
  run: Run;
  /** The run's own step. */
  step: number;
  /** The cell that is pointed at. */
  cursor?: Cell;
}

export function contextOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("the browser gave no canvas to draw on");
  return context;
}

export function fontOf(pixels: number, weight = 400): string {
  return `${weight} ${Math.round(pixels)}px Inter, system-ui, sans-serif`;
}
