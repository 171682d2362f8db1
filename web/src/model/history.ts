/** The scenes that Undo and Redo lead to. */
import type { Scene } from "./scene";

/** The oldest scenes are forgotten once the maps of all hold this many cells. */
const MAX_KEPT_CELLS = 50_000_000;

export class History {
  private readonly past: Scene[] = [];
  private future: Scene[] = [];

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  /** Remembers the scene that an edit has replaced. */
  add(replaced: Scene): void {
    this.past.push(replaced);
    this.future = [];
    while (this.keptCells() > MAX_KEPT_CELLS) this.past.shift();
  }

  undo(current: Scene): Scene {
    if (this.canUndo) this.future.push(current);
    return this.past.pop() ?? current;
  }

  redo(current: Scene): Scene {
    if (this.canRedo) this.past.push(current);
    return this.future.pop() ?? current;
  }

  private keptCells(): number {
    const maps = new Set(this.past.map((scene) => scene.terrain.costs));
    return [...maps].reduce((sum, costs) => sum + costs.length, 0);
  }
}
