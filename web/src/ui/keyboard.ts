/** The keys: those that work on a map that has the focus, and those that work anywhere. */
import type { App } from "../app";
import { WHOLE_MAP } from "../draw/camera";
import { clamp } from "../draw/tiling";
import { moveEnd, paintLine } from "../model/edits";
import { dismiss } from "./message";
import type { Pane } from "./pane";
import { costToPaint } from "./pointer";
import type { Stage } from "./stage";
import { ZOOM_STEP } from "./toolbar";

type Keys = Partial<Record<string, () => void>>;

function press(event: KeyboardEvent, keys: Keys): void {
  const act = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!act || event.altKey) return;
  event.preventDefault();
  act();
}

export function connectCursorKeys(app: App, pane: Pane): void {
  const { canvas } = pane;
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) app.point({ cell: app.scene.start, pane: pane.index });
  });
  canvas.addEventListener("blur", () => {
    if (app.cursor?.pane === pane.index) app.point(undefined);
  });
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey) return;
    const { scene, tool } = app;
    const { camera } = pane;
    const { width, height } = scene.terrain;
    const cell = app.cursor?.cell ?? scene.start;
    const move = (dx: number, dy: number): void => {
      if (event.shiftKey) {
        app.look(camera.panned((-dx * camera.width) / 5, (-dy * camera.height) / 5));
        return;
      }
      const x = clamp((cell % width) + dx, 0, width - 1);
      const next = clamp(Math.floor(cell / width) + dy, 0, height - 1) * width + x;
      app.point({ cell: next, pane: pane.index });
      app.look(camera.including(next));
    };
    press(event, {
      ArrowLeft: () => move(-1, 0),
      ArrowRight: () => move(1, 0),
      ArrowUp: () => move(0, -1),
      ArrowDown: () => move(0, 1),
      s: () => app.commit(moveEnd(scene, "start", cell)),
      g: () => app.commit(moveEnd(scene, "goal", cell)),
      Enter: () => {
        if (tool !== undefined)
          app.commit(paintLine(scene, cell, cell, costToPaint(app, tool, cell)));
      },
    });
  });
}

export function connectShortcuts(app: App, stage: Stage): void {
  const zoom = (factor: number): void => app.look(stage.camera.zoomed(factor));
  addEventListener("keydown", (event) => {
    const isIn = (selector: string): boolean =>
      event.target instanceof Element && event.target.matches(selector);
    if (event.key === "Escape") dismiss();
    if (isIn("input[type=text], input[type=number], textarea")) return;
    if (event.ctrlKey || event.metaKey) {
      press(event, { z: () => (event.shiftKey ? app.redo() : app.undo()), y: () => app.redo() });
    } else if (!isIn("select")) {
      press(event, {
        " ": isIn("body, canvas, [type=range]") ? () => app.togglePlay() : undefined,
        ",": () => app.seek(app.step - 1),
        ".": () => app.seek(app.step + 1),
        "+": () => zoom(ZOOM_STEP),
        "=": () => zoom(ZOOM_STEP),
        "-": () => zoom(1 / ZOOM_STEP),
        "0": () => app.look(WHOLE_MAP),
      });
    }
  });
}
