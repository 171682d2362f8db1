/** One search's picture, under its title. */
import type { App } from "../app";
import { drawBoard } from "../draw/board";
import { Camera } from "../draw/camera";
import type { Panel } from "../draw/picture";
import { contextOf } from "../draw/shot";
import { clamp, type Point, Tiling } from "../draw/tiling";
import { stepOf } from "../model/race";
import type { Cell } from "../model/scene";
import { cellLines, progressText, stepText, titleOf } from "../model/words";
import { copyOf, find, make } from "./dom";

export class Pane {
  readonly root = copyOf("pane");
  readonly canvas = find("canvas", HTMLCanvasElement, this.root);
  private readonly heading = find("button", HTMLButtonElement, this.root);
  private readonly title = find("strong", HTMLElement, this.root);
  private readonly caption = find(".caption", HTMLElement, this.root);
  private readonly refusal = find(".refusal", HTMLElement, this.root);
  private readonly tip = find(".tip", HTMLElement, this.root);
  /** What the canvas shows, so that a search that has ended is not drawn again. */
  private drawn: unknown[] = [];

  constructor(
    private readonly app: App,
    readonly index: number,
  ) {
    find(".number", HTMLElement, this.root).textContent = `${index + 1}`;
    this.canvas.setAttribute("aria-label", `Map of search ${index + 1}`);
    this.root.addEventListener("focusin", () => app.select(index));
    this.heading.addEventListener("click", () => app.select(index));
  }

  get camera(): Camera {
    const { width, height } = this.canvas;
    return new Camera(new Tiling(this.app.scene), this.app.view, width, height, devicePixelRatio);
  }

  /** Where an event happened, in the canvas's own pixels. */
  pixelOf(event: MouseEvent): Point {
    const { left, top } = this.canvas.getBoundingClientRect();
    return {
      x: (event.clientX - left) * devicePixelRatio,
      y: (event.clientY - top) * devicePixelRatio,
    };
  }

  /** The cell that is nearest to a pixel. */
  cellAt(pixel: Point): Cell {
    const { camera } = this;
    return camera.tiling.nearestCell(camera.pointAt(pixel));
  }

  /** The size is in CSS pixels. */
  resize(width: number, height: number): void {
    const [across, down] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (this.canvas.width === across && this.canvas.height === down) return;
    Object.assign(this.canvas, { width: across, height: down });
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    this.drawn = [];
  }

  show(): void {
    const { race, palette, cursor, view, selected } = this.app;
    const run = race.runs[this.index];
    const step = stepOf(run, this.app.step);
    this.heading.setAttribute("aria-pressed", String(selected === this.index));
    const inputs = [run, run.result?.status, step, race.field, palette, cursor, view];
    if (inputs.every((value, i) => value === this.drawn[i])) return;
    this.drawn = inputs;

    const { camera } = this;
    this.title.textContent = titleOf(run.search);
    this.caption.textContent = progressText(run, step);
    this.refusal.textContent = run.refusal ? stepText(race, run, step) : "";
    drawBoard({
      context: contextOf(this.canvas),
      camera,
      palette,
      race,
      run,
      step,
      cursor: cursor?.cell,
    });
    const lines = cursor?.pane === this.index ? cellLines(race, run, step, cursor.cell) : [];
    this.tip.replaceChildren(...lines.map((line) => make("div", line)));
    this.placeTip();
  }

  /** The pane for a saved picture, cut down to the map. */
  panel(): Panel {
    const { origin, scale, tiling, width, height } = this.camera;
    const margin = Math.round(8 * devicePixelRatio);
    const [x, y] = [Math.max(origin.x - margin, 0), Math.max(origin.y - margin, 0)];
    const right = Math.min(Math.ceil(origin.x + tiling.width * scale + margin), width);
    const bottom = Math.min(Math.ceil(origin.y + tiling.height * scale + margin), height);
    return {
      title: this.title.textContent,
      caption: this.caption.textContent,
      canvas: this.canvas,
      area: new DOMRect(x, y, right - x, bottom - y),
    };
  }

  /** The tip stands above its cell, where no finger hides it, and within the window. */
  placeTip(): void {
    const { cursor } = this.app;
    if (cursor?.pane !== this.index) return;
    const { camera } = this;
    const pixel = camera.pixelOf(cursor.cell);
    const box = this.canvas.getBoundingClientRect();
    const x = box.left + clamp(pixel.x / devicePixelRatio, 0, box.width);
    const y = box.top + clamp(pixel.y / devicePixelRatio, 0, box.height);
    const { offsetWidth: width, offsetHeight: height } = this.tip;
    const gap = camera.cellSize / 2 + 14;
    const room = document.documentElement.clientWidth - width - 4;
    this.tip.style.left = `${clamp(x - width / 2, 4, room)}px`;
    this.tip.style.top = `${y - gap > height ? y - gap - height : y + gap}px`;
  }
}
