/** Runs a scene's searches and its field, a little at a time, so that the page never freezes. */
import * as library from "astar-grid";
import { gridOf } from "../library/grid";
import { movesOf, withoutIdleOptions } from "../library/options";
import { Recording } from "./recording";
import { type Cell, cellAt, hasSameSearches, pointOf, type Scene, type Search } from "./scene";

/** One search of a race. */
export interface Run {
  readonly search: Search;
  readonly recording: Recording;
  /** The result so far, unless the library refused the search. */
  result?: library.Route;
  refusal?: string;
}

/** Does a slice of some work, and returns whether any is left. */
type Job = () => boolean;

export class Race {
  readonly runs: Run[];
  /** The cost of the cheapest path, once it is known. */
  cheapest?: number;
  /** Each cell's cost to the goal, once it is known, if the scene shows the field. */
  field?: Float64Array;
  private flow?: library.Field;
  private readonly grid: library.Grid;
  private readonly searches: library.Search[] = [];
  private readonly jobs: Job[] = [];

  /** Any earlier race must be ended first, since all share one grid. */
  constructor(public scene: Scene) {
    this.grid = gridOf(scene.terrain);
    if (scene.showsField) this.beginField();
    this.runs = scene.searches.map((s) => this.beginRun(withoutIdleOptions(s, scene.neighbours)));
    this.beginJudge();
  }

  get isOver(): boolean {
    return this.jobs.length === 0;
  }

  /** The steps of the longest search so far. */
  get steps(): number {
    return Math.max(...this.runs.map((run) => run.recording.steps));
  }

  /** Gives the race for another scene. It is this one if the searches are the same. */
  next(scene: Scene): Race {
    if (!hasSameSearches(scene, this.scene)) {
      for (const search of this.searches) search.free();
      this.endField();
      return new Race(scene);
    }
    this.scene = scene;
    if (!scene.showsField) this.endField();
    else if (!this.flow) this.beginField();
    return this;
  }

  /** Gives the jobs slices in turn, for about this long. */
  work(milliseconds: number): void {
    const deadline = performance.now() + milliseconds;
    for (let job; performance.now() < deadline && (job = this.jobs.shift());) {
      if (job()) this.jobs.push(job);
    }
  }

  /** The neighbour that is one step nearer to the goal, if there is one. */
  nextInField(cell: Cell): Cell | undefined {
    const next = this.flow?.next(pointOf(this.scene.terrain, cell));
    return next && cellAt(this.scene.terrain, next);
  }

  private begin(options: library.Options): library.Search {
    const { terrain, start, goal } = this.scene;
    const ends = [pointOf(terrain, start), pointOf(terrain, goal)] as const;
    const search = this.grid.begin(...ends, { ...movesOf(this.scene), ...options });
    this.searches.push(search);
    return search;
  }

  private beginRun(search: Search): Run {
    const run: Run = { search, recording: new Recording(this.scene.terrain) };
    try {
      const begun = this.begin({ ...search, trace: true });
      const step = (budget: number): boolean => {
        run.result = begun.step(budget);
        run.recording.add(run.result.trace);
        return run.result.status === "searching";
      };
      if (step(0)) this.jobs.push(() => step(1000));
    } catch (error) {
      if (!(error instanceof library.AstarError)) throw error;
      // Advice for a programmer follows the semicolon.
      run.refusal = error.reason.split(";")[0].replace("`neighbours=any`", "any angle");
    }
    return run;
  }

  /** The fast A* finds the cheapest cost. */
  private beginJudge(): void {
    const judge = this.begin({});
    this.jobs.push(() => {
      const { status, cost } = judge.step(10_000);
      if (status !== "searching") this.cheapest = cost;
      return this.cheapest === undefined;
    });
  }

  private beginField(): void {
    const goal = pointOf(this.scene.terrain, this.scene.goal);
    const flow = this.grid.beginField({ ...movesOf(this.scene), goal });
    this.flow = flow;
    this.jobs.push(() => {
      if (this.flow !== flow) return false;
      if (flow.step(100_000)) this.field = flow.costs();
      return this.field === undefined;
    });
  }

  private endField(): void {
    this.flow?.free();
    this.flow = this.field = undefined;
  }
}

/** A run's own step when the race is at `step`: a shorter search waits at its end. */
export function stepOf(run: Run, step: number): number {
  return Math.min(step, run.recording.steps);
}

/** A run's result, if it has ended by this step. */
export function resultAt(run: Run, step: number): library.Route | undefined {
  const hasEnded = run.result?.status !== "searching" && step >= run.recording.steps;
  return hasEnded ? run.result : undefined;
}
