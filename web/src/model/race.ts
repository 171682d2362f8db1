/** Runs a scene's searches and its field, a little at a time, so that the page never freezes. */
import * as library from "../library/planning";
import { Recording } from "./recording";
import { MAX_SEARCHES, type Scene, type Search, searchBy } from "./scene";

/** One search of a race. */
export interface Run {
  readonly search: Search;
  readonly recording: Recording;
  /** The result so far, unless the library refused the search. */
  result?: library.Result;
  refusal?: string;
}

/** Does a slice of some work, and returns whether any is left. */
type Job = () => boolean;

/** The slot of the fast A* that finds the cheapest cost. */
const JUDGE = MAX_SEARCHES;

export class Race {
  readonly runs: Run[];
  /** The cost of the cheapest path, once it is known. */
  cheapest?: number;
  /** Each cell's cost to the goal, once it is known, if the scene shows the field. */
  field?: Float64Array;
  private readonly jobs: Job[] = [];

  /** This ends any earlier race, since the library holds one map. */
  constructor(readonly scene: Scene) {
    library.setMap(scene.terrain);
    library.setMoves(scene.neighbours, scene.corners);
    if (scene.showsField) this.beginField();
    this.runs = scene.searches.map((search, slot) => this.beginRun(search, slot));
    this.beginJudge();
  }

  get isOver(): boolean {
    return this.jobs.length === 0;
  }

  /** The steps of the longest search so far. */
  get steps(): number {
    return Math.max(...this.runs.map((run) => run.recording.steps));
  }

  /** Gives the jobs slices in turn, for about this long. */
  work(milliseconds: number): void {
    const deadline = performance.now() + milliseconds;
    for (let job; performance.now() < deadline && (job = this.jobs.shift());) {
      if (job()) this.jobs.push(job);
    }
  }

  private beginRun(search: Search, slot: number): Run {
    const run: Run = { search, recording: new Recording(this.scene.terrain.costs.length) };
    const step = (budget: number): boolean => {
      const { result, events } = library.stepSearch(slot, budget);
      run.recording.add(events);
      run.result = result;
      return result.outcome === "searching";
    };
    try {
      library.beginSearch(slot, this.scene.start, this.scene.goal, search, true);
      if (step(0)) this.jobs.push(() => step(1000));
    } catch (error) {
      // Advice for the command line follows the semicolon.
      run.refusal = (error as Error).message.split(";")[0];
    }
    return run;
  }

  private beginJudge(): void {
    library.beginSearch(JUDGE, this.scene.start, this.scene.goal, searchBy("astar"), false);
    this.jobs.push(() => {
      const { result } = library.stepSearch(JUDGE, 10_000);
      if (result.outcome !== "searching") this.cheapest = result.cost;
      return this.cheapest === undefined;
    });
  }

  private beginField(): void {
    library.beginField(this.scene.goal);
    this.jobs.push(() => {
      this.field = library.stepField(100_000, this.scene.terrain.costs.length);
      return this.field === undefined;
    });
  }
}

/** A run's own step when the race is at `step`: a shorter search waits at its end. */
export function stepOf(run: Run, step: number): number {
  return Math.min(step, run.recording.steps);
}

/** A run's result, if it has ended by this step. */
export function resultAt(run: Run, step: number): library.Result | undefined {
  const hasEnded = run.result?.outcome !== "searching" && step >= run.recording.steps;
  return hasEnded ? run.result : undefined;
}
