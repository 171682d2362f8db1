/** The page's state, and the loop that works on the race and shows it. */
import { type View, WHOLE_MAP } from "./draw/camera";
import { LIGHT } from "./draw/palette";
import { History } from "./model/history";
import { Playback } from "./model/playback";
import { Race, type Run } from "./model/race";
import { type Cell, hasSameSearches, type Scene, WALL } from "./model/scene";

/** How long the page searches before it lets the browser handle input. */
const WORK_MILLISECONDS = 15;
/** Showing a long search's progress may take this share of its time. */
const PROGRESS_SHARE = 0.15;

/** The cost that a tool paints, or none for the tool that pans. */
export type Tool = number | undefined;

export class App {
  scene: Scene;
  race: Race;
  readonly history = new History();
  readonly playback = new Playback();
  view: View = WHOLE_MAP;
  palette = LIGHT;
  tool: Tool = WALL;
  /** The cell that is pointed at, and the pane in which it is. */
  cursor?: { cell: Cell; pane: number };
  /** The pane whose open list and steps are described. */
  selected = 0;

  /** The scene of the last finished edit. It differs from `scene` during a drag. */
  settled: Scene;
  private readonly listeners: (() => void)[] = [];
  private isFrameDue = false;
  private lastFrame = 0;
  private progressDue = 0;
  private workTimer?: number;

  constructor(scene: Scene) {
    this.scene = this.settled = scene;
    this.race = new Race(scene);
    this.work();
  }

  get step(): number {
    return this.playback.stepIn(this.race);
  }

  get selectedRun(): Run {
    return this.race.runs[this.selected];
  }

  /** Calls `show` in each frame in which one of its `inputs` has changed. */
  watch(inputs: () => unknown[], show: () => void): void {
    let last: unknown[] | undefined;
    this.listeners.push(() => {
      const now = inputs();
      if (last?.length === now.length && last.every((value, i) => value === now[i])) return;
      last = now;
      show();
    });
  }

  /** Shows a scene in the middle of a drag. */
  preview(scene: Scene): void {
    this.show(scene);
    this.requestFrame();
  }

  /** Finishes an edit, which Undo can take back. */
  commit(scene: Scene): void {
    if (scene !== this.settled) this.history.add(this.settled);
    this.settle(scene);
  }

  undo(): void {
    this.settle(this.history.undo(this.settled));
  }

  redo(): void {
    this.settle(this.history.redo(this.settled));
  }

  /** Pauses at a step. */
  seek(step: number): void {
    this.playback.seek(step);
    this.update();
  }

  togglePlay(): void {
    if (this.playback.isPlaying) this.playback.seek(this.step);
    else this.playback.play();
    this.update();
  }

  /** Plays from the start without being asked, unless the person prefers less motion. */
  demonstrate(): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    this.playback.seek(0);
    this.togglePlay();
  }

  look(view: View): void {
    this.view = view;
    this.requestFrame();
  }

  point(cursor: App["cursor"]): void {
    if (cursor?.cell === this.cursor?.cell && cursor?.pane === this.cursor?.pane) return;
    this.cursor = cursor;
    this.requestFrame();
  }

  select(pane: number): void {
    this.selected = pane;
    this.requestFrame();
  }

  requestFrame(): void {
    if (this.isFrameDue) return;
    this.isFrameDue = true;
    requestAnimationFrame(() => {
      this.isFrameDue = false;
      this.update();
    });
  }

  /** Brings the page up to date. A small race is over before it is first shown. */
  update(): void {
    const now = performance.now();
    if (this.race.scene !== this.scene) {
      this.race = this.race.next(this.scene);
      this.work();
    }
    // Time spent paused, or in a hidden tab, must not make the playback jump.
    this.playback.advance(this.race, Math.min(now - this.lastFrame, 100) / 1000);
    this.lastFrame = now;
    const began = performance.now();
    for (const listener of this.listeners) listener();
    this.progressDue = began + (performance.now() - began) / PROGRESS_SHARE;
    if (this.playback.isPlaying) this.requestFrame();
  }

  private work(): void {
    clearTimeout(this.workTimer);
    this.race.work(WORK_MILLISECONDS);
    if (!this.race.isOver) this.workTimer = window.setTimeout(() => this.work());
    if (this.race.isOver || performance.now() > this.progressDue) this.requestFrame();
  }

  private settle(scene: Scene): void {
    this.settled = scene;
    this.show(scene);
    this.update();
  }

  /** A changed search is shown at its end, so that the result follows each edit. */
  private show(scene: Scene): void {
    if (scene === this.scene) return;
    const [old, now] = [this.scene.terrain, scene.terrain];
    if (old.width !== now.width || old.height !== now.height) {
      this.view = WHOLE_MAP;
      this.cursor = undefined;
    }
    if (this.cursor && this.cursor.pane >= scene.searches.length) this.cursor = undefined;
    this.selected = Math.min(this.selected, scene.searches.length - 1);
    if (!hasSameSearches(scene, this.scene)) this.playback.seek(Infinity);
    this.scene = scene;
  }
}
