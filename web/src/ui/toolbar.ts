/** The tools, Undo, the field's switch and the zoom. */
import type { App, Tool } from "../app";
import { WHOLE_MAP } from "../draw/camera";
import { FLOOR, WALL } from "../model/scene";
import { button, element, enable, find, input, select } from "./dom";
import type { Stage } from "./stage";

export const ZOOM_STEP = 1.6;

export function connectToolbar(app: App, stage: Stage): void {
  const chooseTool = (): void => {
    const tools: Record<string, Tool> = {
      wall: WALL,
      ground: Number(select("ground-cost").value),
      erase: FLOOR,
      pan: undefined,
    };
    app.tool = tools[find("[name=tool]:checked", HTMLInputElement).value];
  };
  select("ground-cost").addEventListener("change", () => (input("tool-ground").checked = true));
  element("tools").addEventListener("change", chooseTool);
  chooseTool();

  const undo = button("undo", () => app.undo());
  const redo = button("redo", () => app.redo());
  const field = button("field", () =>
    app.commit({ ...app.scene, showsField: !app.scene.showsField }),
  );
  button("zoom-in", () => app.look(stage.camera.zoomed(ZOOM_STEP)));
  button("zoom-out", () => app.look(stage.camera.zoomed(1 / ZOOM_STEP)));
  button("zoom-fit", () => app.look(WHOLE_MAP));
  app.watch(
    () => [app.settled],
    () => {
      enable(undo, app.history.canUndo);
      enable(redo, app.history.canRedo);
      field.setAttribute("aria-pressed", String(app.settled.showsField));
    },
  );
}
