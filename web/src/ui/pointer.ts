/** What a mouse, a pen or fingers do on a pane. */
import type { App } from "../app";
import { distance, type Point } from "../draw/tiling";
import { moveEnd, paintLine } from "../model/edits";
import { isForWatching } from "../model/lessons";
import { type Cell, FLOOR } from "../model/scene";
import type { Pane } from "./pane";

/** What a drag does with each new position. */
type Drag = (pixel: Point) => void;

/** In CSS pixels: how near to an end a drag takes hold of it, the least width of a brush, and how
 * far a finger may tremble before it drags. */
const GRIP = { mouse: 9, touch: 18 };
const MIN_BRUSH = 4;
const TREMBLE = 8;

export function connectPointer(app: App, pane: Pane): void {
  const { canvas } = pane;
  const pointers = new Map<number, Point>();
  let drag: Drag | undefined;
  /** A finger changes nothing until it moves or lifts, since it may be the first of a pinch. */
  let resting: Point | undefined;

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
      // A second finger ends the stroke, and makes a pinch.
      drag = resting = undefined;
      app.point(undefined);
      app.commit(app.scene);
      return;
    }
    pointAt(pixel);
    if (event.pointerType === "touch") resting = pixel;
    else if (event.button !== 0 || event.shiftKey) drag = beginPan(app, pane, pixel);
    else drag = beginDrag(app, pane, pixel, GRIP.mouse);
  });

  canvas.addEventListener("pointermove", (event) => {
    const pixel = pane.pixelOf(event);
    const last = pointers.get(event.pointerId);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (last) pointers.set(event.pointerId, pixel);
    if (last && other) {
      pinch(app, pane, other, last, pixel);
    } else if (last) {
      if (resting && isDragging(app, resting, pixel)) {
        drag = beginDrag(app, pane, resting, GRIP.touch);
        resting = undefined;
      }
      drag?.(pixel);
      // A finger that only trembles still points at its cell.
      if (pane.cellAt(pixel) !== app.cursor?.cell) app.point(undefined);
    } else {
      pointAt(pixel);
      const canGrab = app.tool === undefined || endUnder(app, pane, pixel, GRIP.mouse);
      canvas.style.cursor = canGrab ? "grab" : "crosshair";
    }
  });

  const release = (event: PointerEvent): void => {
    if (!pointers.delete(event.pointerId)) return;
    // A tap cannot move an end, so it paints even the cell beside one.
    if (resting && event.type === "pointerup") beginDrag(app, pane, resting, 0);
    drag = resting = undefined;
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

/** In a scene for watching, a finger that goes up or down scrolls the page. */
function isDragging(app: App, from: Point, to: Point): boolean {
  const mayScroll = isForWatching(app.scene) && Math.abs(to.y - from.y) > Math.abs(to.x - from.x);
  return !mayScroll && distance(from, to) > TREMBLE * devicePixelRatio;
}

/** The grip reaches beyond an end's own cell only where cells are too small to aim at. */
function endUnder(app: App, pane: Pane, pixel: Point, grip: number): "start" | "goal" | undefined {
  const { camera } = pane;
  const away = (end: "start" | "goal"): number => distance(camera.pixelOf(app.scene[end]), pixel);
  const end = away("start") < away("goal") ? "start" : "goal";
  const isOnIt = pane.cellAt(pixel) === app.scene[end] && away(end) < camera.scale;
  const isNear = camera.cellSize < 12 && away(end) <= grip * camera.ratio;
  return isOnIt || isNear ? end : undefined;
}

function beginPan(app: App, pane: Pane, last: Point): Drag {
  return (pixel) => {
    app.look(pane.camera.panned(pixel.x - last.x, pixel.y - last.y));
    last = pixel;
  };
}

function beginDrag(app: App, pane: Pane, last: Point, grip: number): Drag {
  if (app.tool === undefined) return beginPan(app, pane, last);
  const end = endUnder(app, pane, last, grip);
  if (end) return (pixel) => app.preview(moveEnd(app.scene, end, pane.cellAt(pixel)));
  const { camera } = pane;
  if (!camera.tiling.contains(camera.pointAt(last))) return beginPan(app, pane, last);

  const cost = costToPaint(app, app.tool, pane.cellAt(last));
  const radius = Math.floor(MIN_BRUSH / camera.cellSize / 2);
  const paint: Drag = (pixel) => {
    const cells = pane.camera.partOnMap(last, pixel)?.map((point) => pane.cellAt(point));
    if (cells) app.preview(paintLine(app.scene, cells[0], cells[1], cost, radius));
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
