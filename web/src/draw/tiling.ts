/** Where cells lie in the plane. The centres of two neighbours in a row are 1 apart. */
import type { Cell, Scene } from "../model/scene";

export interface Point {
  x: number;
  y: number;
}

/** Squares, or hexagons whose odd rows are shifted right. */
export class Tiling {
  readonly columns: number;
  readonly rows: number;
  readonly isHex: boolean;
  /** How far apart the rows are. */
  readonly pitch: number;
  /** How far the tips of hexagons reach beyond their row. */
  readonly overhang: number;
  readonly width: number;
  readonly height: number;
  /** A cell's corners, from its centre. */
  readonly corners: Point[];

  constructor({ terrain, neighbours }: Scene) {
    this.columns = terrain.width;
    this.rows = terrain.height;
    this.isHex = neighbours === "hex";
    this.pitch = this.isHex ? Math.sqrt(3) / 2 : 1;
    this.overhang = this.isHex ? this.pitch / 6 : 0;
    this.width = this.columns + (this.rows > 1 ? this.shiftOf(1) : 0);
    this.height = this.rows * this.pitch + 2 * this.overhang;
    const sides = this.isHex ? 6 : 4;
    const radius = 0.5 / Math.cos(Math.PI / sides);
    this.corners = Array.from({ length: sides }, (_, i) => {
      const angle = ((2 * i + 1) * Math.PI) / sides;
      return { x: radius * Math.cos(angle), y: radius * Math.sin(angle) };
    });
  }

  centreOf(cell: Cell): Point {
    return this.placeOf(cell % this.columns, Math.floor(cell / this.columns));
  }

  /** Where one of the library's positions lies. A cell's centre has whole numbers. */
  placeOf(column: number, row: number): Point {
    return { x: column + 0.5 + this.shiftOf(row), y: (row + 0.5) * this.pitch + this.overhang };
  }

  /** The cell whose centre is nearest to a point, even if that is off the map. */
  nearestCell({ x, y }: Point): Cell {
    const above = Math.floor((y - this.overhang) / this.pitch - 0.5);
    const [a, b] = [above, above + 1].map((unbounded) => {
      const row = clamp(unbounded, 0, this.rows - 1);
      return row * this.columns + clamp(Math.floor(x - this.shiftOf(row)), 0, this.columns - 1);
    });
    return distance(this.centreOf(a), { x, y }) <= distance(this.centreOf(b), { x, y }) ? a : b;
  }

  contains({ x, y }: Point): boolean {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  private shiftOf(row: number): number {
    return this.isHex ? (row % 2) / 2 : 0;
  }
}

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(value, most));
}

export function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}
