/** The events of one search, kept so that it can be shown at any step. Step n is the moment after
 * the nth expansion, once that cell's neighbours are open. At step 0 only the start is open. */
import type { TraceEvent } from "astar-grid";
import { type Cell, cellAt, type Terrain } from "./scene";

export interface SearchEvent {
  /** Its place among all events. */
  index: number;
  step: number;
  isExpansion: boolean;
  isBackward: boolean;
  cell: Cell;
  parent: Cell;
  g: number;
  h: number;
  f: number;
}

export enum State {
  Unreached,
  Open,
  Expanded,
  OpenBackward,
  ExpandedBackward,
}

/** Events are kept in blocks, so that a long search never has to copy them. */
const BLOCK_LENGTH = 4096;

interface Block {
  /** g, h and f of each event. */
  values: Float64Array;
  /** Its cell, its parent, its step with two flags, and the cell's event before it. */
  links: Int32Array;
}

export class Recording {
  private readonly blocks: Block[] = [];
  private eventCount = 0;
  /** For each step, the index of its first event. */
  private readonly firstEvents = [0];
  /** For each cell, 1 + the index of its last event, or 0. */
  private readonly lastEvents: Int32Array;
  /** For each cell, 2 (step + 1) for when it was first opened, plus 1 if backward; or 0. */
  private readonly opened: Int32Array;
  /** The same, for when it was first expanded. */
  private readonly expanded: Int32Array;

  /** The cells that both sides of a bidirectional search reach. */
  private readonly shared = new Set<Cell>();
  /** The first of those, and the step in which it became one. */
  meeting?: { cell: Cell; step: number };
  readonly cellCount: number;

  constructor(private readonly terrain: Terrain) {
    const cellCount = (this.cellCount = terrain.costs.length);
    this.lastEvents = new Int32Array(cellCount);
    this.opened = new Int32Array(cellCount);
    this.expanded = new Int32Array(cellCount);
  }

  get steps(): number {
    return this.firstEvents.length - 1;
  }

  add(events: TraceEvent[]): void {
    for (const event of events) {
      const place = this.eventCount % BLOCK_LENGTH;
      if (place === 0) {
        const values = new Float64Array(3 * BLOCK_LENGTH);
        this.blocks.push({ values, links: new Int32Array(4 * BLOCK_LENGTH) });
      }
      const { values, links } = this.blocks[this.blocks.length - 1];
      const cell = cellAt(this.terrain, event.cell);
      const isExpansion = Number(event.kind === "expanded");
      const isBackward = Number(event.backward);
      if (isExpansion) this.firstEvents.push(this.eventCount);
      values[3 * place] = event.g;
      values[3 * place + 1] = event.h;
      values[3 * place + 2] = event.f;
      links[4 * place] = cell;
      links[4 * place + 1] = cellAt(this.terrain, event.parent);
      links[4 * place + 2] = 4 * this.steps + 2 * isExpansion + isBackward;
      links[4 * place + 3] = this.lastEvents[cell];
      this.lastEvents[cell] = ++this.eventCount;
      (isExpansion ? this.expanded : this.opened)[cell] ||= 2 * (this.steps + 1) + isBackward;
      if (!isExpansion && (this.opened[cell] & 1) !== isBackward) {
        this.shared.add(cell);
        this.meeting ??= { cell, step: this.steps };
      }
    }
  }

  stateAt(cell: Cell, step: number): State {
    const future = 2 * (step + 2);
    const expanded = this.expanded[cell];
    if (expanded !== 0 && expanded < future) {
      return expanded & 1 ? State.ExpandedBackward : State.Expanded;
    }
    const opened = this.opened[cell];
    if (opened === 0 || opened >= future) return State.Unreached;
    return opened & 1 ? State.OpenBackward : State.Open;
  }

  /** The last events of the cells that are open at a step. One that is open on both sides has two. */
  *openAt(step: number): Iterable<SearchEvent> {
    for (const cell of this.openCells(step)) {
      const sides = this.shared.has(cell) ? [false, true] : [undefined];
      for (const side of sides) {
        const last = this.valuesAt(cell, step, side);
        if (last) yield last;
      }
    }
  }

  /** A cell's last event up to a step. By default it is from the side that the cell's state shows. */
  valuesAt(
    cell: Cell,
    step: number,
    isBackward = this.stateAt(cell, step) >= State.OpenBackward,
  ): SearchEvent | undefined {
    for (let index = this.lastEvents[cell] - 1; index >= 0; index = this.link(index, 3) - 1) {
      const flags = this.link(index, 2);
      if (flags >> 2 <= step && Boolean(flags & 1) === isBackward) return this.event(index);
    }
    return undefined;
  }

  /** The expansion that a step begins with, if there is such a step. */
  expansionAt(step: number): SearchEvent | undefined {
    return step >= 1 && step <= this.steps ? this.event(this.firstEvents[step]) : undefined;
  }

  /** The events in which a step opened cells. */
  openingsAt(step: number): SearchEvent[] {
    const first = this.firstEvents[step] + Math.min(step, 1);
    const end = step < this.steps ? this.firstEvents[step + 1] : this.eventCount;
    return Array.from({ length: end - first }, (_, i) => this.event(first + i));
  }

  /** A cell that one side has expanded is never taken by the other, so it is not open. */
  private openCells(step: number): Cell[] {
    const cells: Cell[] = [];
    for (let cell = 0; cell < this.cellCount; cell++) {
      const state = this.stateAt(cell, step);
      if (state === State.Open || state === State.OpenBackward) cells.push(cell);
    }
    return cells;
  }

  private link(index: number, which: number): number {
    return this.blocks[Math.floor(index / BLOCK_LENGTH)].links[4 * (index % BLOCK_LENGTH) + which];
  }

  private event(index: number): SearchEvent {
    const { values, links } = this.blocks[Math.floor(index / BLOCK_LENGTH)];
    const place = index % BLOCK_LENGTH;
    const flags = links[4 * place + 2];
    return {
      index,
      step: flags >> 2,
      isExpansion: Boolean(flags & 2),
      isBackward: Boolean(flags & 1),
      cell: links[4 * place],
      parent: links[4 * place + 1],
      g: values[3 * place],
      h: values[3 * place + 1],
      f: values[3 * place + 2],
    };
  }
}
