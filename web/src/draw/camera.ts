/** Which part of the map a canvas shows. All the panes of a race share one view. */
import type { Cell } from "../model/scene";
import { clamp, type Point, type Tiling } from "./tiling";

/** The point of the map at the canvas's centre, and a zoom that is 1 when the whole map fits. */
export interface View extends Point {
  zoom: number;
}

export const WHOLE_MAP: View = { x: 0, y: 0, zoom: 1 };

/** In CSS pixels. */
const MAX_CELL_SIZE = 140;
export const MARGIN = 8;

/** A view on a canvas. Its sizes are in the canvas's own pixels, `ratio` to a CSS pixel. */
export class Camera {
  /** The view that was asked for, kept on the map and within the limits of zoom. */
  readonly view: View;
  /** A cell's width. */
  readonly scale: number;
  /** Where the map's top-left corner is. */
  readonly origin: Point;
  private readonly maxZoom: number;

  constructor(
    readonly tiling: Tiling,
    asked: View,
    readonly width: number,
    readonly height: number,
    readonly ratio: number,
  ) {
    const room = (side: number): number => Math.max(side - 2 * MARGIN * ratio, 1);
    const largest = MAX_CELL_SIZE * ratio;
    const fit = Math.min(room(width) / tiling.width, room(height) / tiling.height, largest);
    this.maxZoom = largest / fit;
    const zoom = clamp(asked.zoom, 1, this.maxZoom);
    // Large cells take a whole number of pixels, so that their edges are sharp.
    const scaleAt = (factor: number): number =>
      fit * factor >= 8 ? Math.floor(fit * factor) : fit * factor;
    this.scale = scaleAt(zoom);
    // The centre may go as far as zooming on a corner of the whole map would take it.
    const keepOnMap = (centre: number, extent: number): number => {
      const half = (extent * scaleAt(1)) / this.scale / 2;
      return clamp(centre, half, extent - half);
    };
    const x = keepOnMap(asked.x, tiling.width);
    const y = keepOnMap(asked.y, tiling.height);
    this.view = { x, y, zoom };
    this.origin = {
      x: Math.round(width / 2 - x * this.scale),
      y: Math.round(height / 2 - y * this.scale),
    };
  }

  /** A cell's width in CSS pixels, which decides how much detail can be read. */
  get cellSize(): number {
    return this.scale / this.ratio;
  }

  pixelOf(cell: Cell): Point {
    return this.pixelAt(this.tiling.centreOf(cell));
  }

  pixelAt({ x, y }: Point): Point {
    return { x: this.origin.x + x * this.scale, y: this.origin.y + y * this.scale };
  }

  pointAt({ x, y }: Point): Point {
    return { x: (x - this.origin.x) / this.scale, y: (y - this.origin.y) / this.scale };
  }

  /** The part of a line of pixels that lies over the visible map, if any does. */
  partOnMap(from: Point, to: Point): [Point, Point] | undefined {
    let [enters, leaves] = [0, 1];
    for (const [axis, side] of [
      ["x", "width"],
      ["y", "height"],
    ] as const) {
      const low = Math.max(this.origin[axis], 0);
      const high = Math.min(this.origin[axis] + this.tiling[side] * this.scale, this[side]);
      const change = to[axis] - from[axis];
      if (change === 0 && (from[axis] < low || from[axis] > high)) return undefined;
      if (change === 0) continue;
      const crossings = [low, high].map((edge) => (edge - from[axis]) / change);
      enters = Math.max(enters, Math.min(...crossings));
      leaves = Math.min(leaves, Math.max(...crossings));
    }
    const at = (share: number): Point => ({
      x: from.x + share * (to.x - from.x),
      y: from.y + share * (to.y - from.y),
    });
    return enters <= leaves ? [at(enters), at(leaves)] : undefined;
  }

  /** The columns and rows that can be seen. `right` and `bottom` are one past the last. */
  visible(): { left: number; top: number; right: number; bottom: number } {
    const { columns, rows, pitch } = this.tiling;
    const first = this.pointAt({ x: 0, y: 0 });
    const last = this.pointAt({ x: this.width, y: this.height });
    return {
      left: Math.max(Math.floor(first.x) - 1, 0),
      top: Math.max(Math.floor(first.y / pitch) - 1, 0),
      right: Math.min(Math.ceil(last.x), columns),
      bottom: Math.min(Math.ceil(last.y / pitch), rows),
    };
  }

  /** Visits the cells that can be seen, or every `stride`th of them in each direction. */
  forEachCell(visit: (cell: Cell, centre: Point) => void, stride = 1): void {
    const { left, top, right, bottom } = this.visible();
    const first = (from: number): number => from - (from % stride) + (stride >> 1);
    for (let row = first(top); row < bottom; row += stride) {
      for (let column = first(left); column < right; column += stride) {
        const cell = row * this.tiling.columns + column;
        visit(cell, this.pixelOf(cell));
      }
    }
  }

  panned(dx: number, dy: number): View {
    const { x, y, zoom } = this.view;
    return this.showing({ x: x - dx / this.scale, y: y - dy / this.scale, zoom }).view;
  }

  /** The point under `anchor` stays where it is. */
  zoomed(factor: number, anchor: Point = { x: this.width / 2, y: this.height / 2 }): View {
    const zoom = clamp(this.view.zoom * factor, 1, this.maxZoom);
    const { scale } = this.showing({ ...this.view, zoom });
    const shift = 1 / this.scale - 1 / scale;
    return this.showing({
      x: this.view.x + (anchor.x - this.width / 2) * shift,
      y: this.view.y + (anchor.y - this.height / 2) * shift,
      zoom,
    }).view;
  }

  /** The nearest view in which a cell can be seen whole. */
  including(cell: Cell): View {
    const { x, y } = this.pixelOf(cell);
    const inside = (at: number, side: number): number => clamp(at, this.scale, side - this.scale);
    return this.panned(inside(x, this.width) - x, inside(y, this.height) - y);
  }

  showing(view: View): Camera {
    return new Camera(this.tiling, view, this.width, this.height, this.ratio);
  }
}
