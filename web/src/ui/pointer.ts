/** What a mouse, a pen or fingers do on a pane. */
import type { App } from "../app";
import { distance, type Point } from "../draw/tiling";
import { moveEnd, paintLine } from "../model/edits";
import { type Cell, FLOOR } from "../model/scene";
import type { Pane } from "./pane";

/** What a drag does with each new position. */
type Drag = (pixel: Point) => void;

/** In CSS pixels: how near to an end a drag takes hold of it, and the least width of a brush. */
const GRIP = { mouse: 9, touch: 18 };
const MIN_BRUSH = 4;

export function connectPointer(app: App, pane: Pane): void {
  const { canvas } = pane;
  const pointers = new Map<number, Point>();
  let drag: Drag | undefined;

  const pointAt = (pixel: Point): void => {
    const { camera } = pane;
    const point = camera.pointAt(pixel);
    const cell = camera.tiling.nearestCell(point);
    app.point(camera.tiling.contains(point) ? { cell, pane: pane.index } : undefined);
  };

  canvas.addEventListener("pointerdown", (event) => {
    // A value that is still being typed takes effect before the drag, and not in the middle of it.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const pixel = pane.pixelOf(event);
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixel);
    app.select(pane.index);
    if (pointers.size > 1) {
      // A second finger makes a pinch, and takes back what the first one drew.
      drag = undefined;
      app.preview(app.settled);
      app.point(undefined);
    } else {
      pointAt(pixel);
      drag = beginDrag(app, pane, event);
    }
  });

  canvas.addEventListener("pointermove", (event) => {
    const pixel = pane.pixelOf(event);
    const last = pointers.get(event.pointerId);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (last) pointers.set(event.pointerId, pixel);
    if (last && other) {
      pinch(app, pane, other, last, pixel);
    } else if (last) {
      drag?.(pixel);
      // A finger that only trembles still points at its cell.
      if (pane.cellAt(pixel) !== app.cursor?.cell) app.point(undefined);
    } else {
      pointAt(pixel);
      const canGrab = app.tool === undefined || endUnder(app, pane, event);
      canvas.style.cursor = canGrab ? "grab" : "crosshair";
    }
  });

  const release = (event: PointerEvent): void => {
    if (!pointers.delete(event.pointerId)) return;
    drag = undefined;
    app.commit(app.scene);
  };
  canvas.addEventListener("pointerup", release);
  canvas.addEventListener("pointercancel", release);
  canvas.addEventListener("pointerleave", (event) => {
    // After a tap, the cell's values stay to be read.
    if (event.pointerType !== "touch") app.point(undefined);
  });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  canvas.addEventListener(
    "wheel",
    (event) => {
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      // With nothing left to zoom out of, the wheel scrolls the page.
      if (pixels > 0 && pane.camera.view.zoom === 1 && !event.ctrlKey) return;
      event.preventDefault();
      app.look(pane.camera.zoomed(2 ** (-pixels / 250), pane.pixelOf(event)));
    },
    { passive: false },
  );
}

function endUnder(app: App, pane: Pane, event: PointerEvent): "start" | "goal" | undefined {
  const { camera } = pane;
  const pixel = pane.pixelOf(event);
  const cell = pane.cellAt(pixel);
  const away = (end: "start" | "goal"): number => distance(camera.pixelOf(app.scene[end]), pixel);
  const end = away("start") < away("goal") ? "start" : "goal";
  const grip = GRIP[event.pointerType === "touch" ? "touch" : "mouse"] * camera.ratio;
  return away(end) <= grip || (cell === app.scene[end] && away(end) < camera.scale)
    ? end
    : undefined;
}

function beginDrag(app: App, pane: Pane, event: PointerEvent): Drag {
  const { camera } = pane;
  let last = pane.pixelOf(event);
  const isPlain = event.button === 0 && !event.shiftKey;
  const end = endUnder(app, pane, event);
  if (isPlain && end) return (pixel) => app.preview(moveEnd(app.scene, end, pane.cellAt(pixel)));

  if (!isPlain || app.tool === undefined || !camera.tiling.contains(camera.pointAt(last))) {
    return (pixel) => {
      app.look(pane.camera.panned(pixel.x - last.x, pixel.y - last.y));
      last = pixel;
    };
  }

  const cost = costToPaint(app, app.tool, pane.cellAt(last));
  const radius = Math.floor(MIN_BRUSH / camera.cellSize / 2);
  const paint: Drag = (pixel) => {
    app.preview(paintLine(app.scene, pane.cellAt(last), pane.cellAt(pixel), cost, radius));
    last = pixel;
  };
  paint(last);
  return paint;
}

/** A stroke that begins on what its tool paints rubs that out instead. */
export function costToPaint(app: App, tool: number, first: Cell): number {
  return app.scene.terrain.costs[first] === tool ? FLOOR : tool;
}

/** One finger moves while the other stays. */
function pinch(app: App, pane: Pane, still: Point, from: Point, to: Point): void {
  const middle = { x: (still.x + to.x) / 2, y: (still.y + to.y) / 2 };
  app.look(pane.camera.panned((to.x - from.x) / 2, (to.y - from.y) / 2));
  app.look(pane.camera.zoomed((distance(still, to) + 1) / (distance(still, from) + 1), middle));
}
