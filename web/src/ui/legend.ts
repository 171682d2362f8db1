/** The key to the colours and marks. It lists only those that can be in the picture. */
import type { App } from "../app";
import { rangeOf } from "../draw/cells";
import { MIN_NUMBERS } from "../draw/marks";
import { cssOf, TONE_COUNT } from "../draw/palette";
import { State } from "../model/recording";
import { numberText } from "../model/words";
import { element, make } from "./dom";
import type { Stage } from "./stage";

export function connectLegend(app: App, stage: Stage): void {
  app.watch(
    () => [app.race, app.race.field, app.palette, app.view],
    () => {
      const { palette } = app;
      const { field } = app.race;
      const colourOf = (state: State, tone = 0): string =>
        cssOf(palette.cells[state * TONE_COUNT + tone]);
      const items = [
        item("Path", palette.path, "line"),
        item("Wall", cssOf(field ? palette.fieldWall : palette.wall)),
      ];
      if (field) {
        const heat = `linear-gradient(90deg, ${Array.from(palette.heat, cssOf).join()})`;
        items.push(item(`Cost to the goal, 0 to ${numberText(rangeOf(field))}`, heat, "wide"));
        items.push(make("li", "Arrows lead to the goal"));
      }
      items.push(
        item("Expensive", colourOf(State.Unreached, 11), "hatched"),
        item("Open", colourOf(State.Open), "ring"),
        item("Expanded", colourOf(State.Expanded), "dot"),
      );
      if (app.scene.searches.some(({ algorithm }) => algorithm === "bidirectional")) {
        items.push(
          item("Open from G", colourOf(State.OpenBackward), "ring square"),
          item("Expanded from G", colourOf(State.ExpandedBackward), "dot square"),
        );
      }
      if (!field && stage.camera.cellSize >= MIN_NUMBERS)
        items.push(make("li", "f above, g left, h right, arrow to parent"));
      element("legend").replaceChildren(...items);
    },
  );
}

function item(label: string, background: string, shape = ""): HTMLElement {
  const swatch = make("span");
  swatch.className = `swatch ${shape}`;
  swatch.style.background = background;
  return make("li", swatch, label);
}
