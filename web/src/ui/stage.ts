/** The panes of a race, laid out so that the map is as large as it can be. */
import type { App } from "../app";
import { type Camera, MARGIN } from "../draw/camera";
import { Tiling } from "../draw/tiling";
import { titleOf } from "../model/words";
import { element, find, keepCount } from "./dom";
import { connectCursorKeys } from "./keyboard";
import { Pane } from "./pane";
import { connectPointer } from "./pointer";

/** Between panes, in CSS pixels. */
const GAP = 8;
/** A narrower pane has no room for its title. */
const MIN_WIDTH = 135;
/** A longer title, in letters, may need a second line. */
const SHORT_TITLE = 18;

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
        ...[app.view, app.palette, app.cursor, app.selected, app.scene.lesson],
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
    const isLong = this.app.race.runs.some((run) => titleOf(run.search).length > SHORT_TITLE);
    this.root.classList.toggle("long-titles", isLong && count > 1);
    const { columns, width, height } = this.bestLayout(count);
    element("panes").style.gridTemplateColumns = `repeat(${columns}, ${width}px)`;
    for (const pane of this.panes) {
      pane.resize(width, height);
      pane.show();
    }
  }

  /** The lesson's card and the searches that it speaks of must fit in the window together. */
  private roomUnderLesson(): number {
    if (this.app.scene.lesson === undefined) return Infinity;
    const above =
      this.root.getBoundingClientRect().top - element("lesson").getBoundingClientRect().top;
    return Math.max(document.documentElement.clientHeight - above - GAP, 160);
  }

  private bestLayout(count: number): { columns: number; width: number; height: number } {
    const tiling = new Tiling(this.app.scene);
    const heading = find("button", HTMLElement, this.root).offsetHeight;
    // In a narrow window the stage has only a limit, and takes the height of its panes.
    const limit = parseFloat(getComputedStyle(this.root).maxHeight);
    const fullHeight = limit ? Math.min(limit, this.roomUnderLesson()) : this.root.clientHeight;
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
    const best = layouts
      .filter(({ columns, width }) => width >= MIN_WIDTH || columns === 1)
      .reduce((a, b) => (b.scale > 1.1 * a.scale ? b : a));
    // While the whole map is shown, a title stays close above it.
    const tight = Math.min(
      best.height,
      Math.max(Math.ceil(best.scale * tiling.height) + 2 * MARGIN, 120),
    );
    return this.app.view.zoom > 1 && !limit ? best : { ...best, height: tight };
  }
}
