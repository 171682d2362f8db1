/** The panes of a race, laid out so that the map is as large as it can be. */
import type { App } from "../app";
import type { Camera } from "../draw/camera";
import { Tiling } from "../draw/tiling";
import { element, find, keepCount } from "./dom";
import { connectCursorKeys } from "./keyboard";
import { Pane } from "./pane";
import { connectPointer } from "./pointer";

/** Between panes, in CSS pixels. */
const GAP = 8;

export class Stage {
  readonly panes: Pane[] = [];
  private readonly root = element("stage");

  constructor(private readonly app: App) {
    addEventListener("resize", () => app.requestFrame());
    addEventListener("scroll", () => this.panes.forEach((pane) => pane.placeTip()));
    new ResizeObserver(() => app.requestFrame()).observe(this.root);
    app.watch(
      () => [
        ...[app.race, app.race.field, app.race.isOver, app.race.steps, app.step],
        ...[app.view, app.palette, app.cursor, app.selected],
        ...[this.root.clientWidth, this.root.clientHeight, innerHeight, devicePixelRatio],
      ],
      () => this.show(),
    );
  }

  /** All panes have the same size and view, and so the same camera. */
  get camera(): Camera {
    return this.panes[0].camera;
  }

  private show(): void {
    const count = this.app.race.runs.length;
    keepCount(this.panes, count, element("panes"), (index) => {
      const pane = new Pane(this.app, index);
      connectPointer(this.app, pane);
      connectCursorKeys(this.app, pane);
      return pane;
    });
    this.root.dataset.count = `${count}`;
    const { columns, width, height } = this.bestLayout(count);
    element("panes").style.gridTemplateColumns = `repeat(${columns}, ${width}px)`;
    for (const pane of this.panes) {
      pane.resize(width, height);
      pane.show();
    }
  }

  private bestLayout(count: number): { columns: number; width: number; height: number } {
    const tiling = new Tiling(this.app.scene);
    const heading = find("button", HTMLElement, this.root).offsetHeight;
    // In a narrow window the stage has only a limit, and takes the height of its panes.
    const limit = parseFloat(getComputedStyle(this.root).maxHeight);
    const fullHeight = limit || this.root.clientHeight;
    const share = (room: number, parts: number): number =>
      Math.floor((room - GAP * (parts - 1)) / parts);
    const layouts = this.panes.map((_, i) => {
      const columns = count - i;
      const width = share(this.root.clientWidth, columns);
      const height = Math.max(share(fullHeight, Math.ceil(count / columns)) - heading, 20);
      const scale = Math.min(width / tiling.width, height / tiling.height);
      return { columns, width, height, scale };
    });
    // Panes side by side are easier to compare, so more rows must gain a tenth.
    const best = layouts.reduce((a, b) => (b.scale > 1.1 * a.scale ? b : a));
    // While the whole map is shown, a title stays close above it.
    const tight = Math.min(best.height, Math.max(Math.ceil(best.scale * tiling.height) + 8, 120));
    return this.app.view.zoom > 1 && !limit ? best : { ...best, height: tight };
  }
}
