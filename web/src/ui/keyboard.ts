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
    const goesFar = event.ctrlKey || event.metaKey;
    if (goesFar && !event.key.startsWith("Arrow")) return;
    const { scene, tool } = app;
    const { camera } = pane;
    const { width, height } = scene.terrain;
    const cell = app.cursor?.cell ?? scene.start;
    const move = (dx: number, dy: number): void => {
      if (event.shiftKey) {
        app.look(camera.panned((-dx * camera.width) / 5, (-dy * camera.height) / 5));
        return;
      }
      const stride = (side: number): number => (goesFar ? Math.max(Math.round(side / 10), 5) : 1);
      const x = clamp((cell % width) + dx * stride(width), 0, width - 1);
      const next = clamp(Math.floor(cell / width) + dy * stride(height), 0, height - 1) * width + x;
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
  const zoom = (factor: number): void => {
    const { camera } = stage;
    app.look(camera.zoomed(factor, app.cursor && camera.pixelOf(app.cursor.cell)));
  };
  // A box keeps Undo for itself only while it holds text that has not yet taken effect.
  let isTyping = false;
  addEventListener("input", () => (isTyping = true));
  for (const type of ["change", "focusout"]) addEventListener(type, () => (isTyping = false));
  // Space presses a control only for a person who has reached it by the keyboard.
  let isByPointer = false;
  addEventListener("pointerdown", () => (isByPointer = true));
  addEventListener("keyup", (event) => {
    if (event.key === " " && isByPointer) event.preventDefault();
  });

  addEventListener("keydown", (event) => {
    const isIn = (selector: string): boolean =>
      event.target instanceof Element && event.target.matches(selector);
    if (event.key === "Escape") dismiss();
    if (event.key === "Tab") isByPointer = false;
    const isInBox = isIn("input[type=text], input[type=number], textarea");
    if (isInBox && (isTyping || !(event.ctrlKey || event.metaKey))) return;
    if (event.ctrlKey || event.metaKey) {
      press(event, { z: () => (event.shiftKey ? app.redo() : app.undo()), y: () => app.redo() });
    } else if (event.key === " ") {
      if (isByPointer || isIn("body, canvas, [type=range]"))
        press(event, { " ": () => app.togglePlay() });
    } else if (!isIn("select")) {
      press(event, {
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
