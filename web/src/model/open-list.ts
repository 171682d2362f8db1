/** The open list at a step, in the order in which its cells would be taken. */
import type { Run } from "./race";
import type { SearchEvent } from "./recording";

export interface OpenList {
  first: SearchEvent[];
  count: number;
  /** A bidirectional search has two lists. This is the one of the side that moves next. */
  isBackward: boolean;
  /** How many cells the other side has open. */
  otherCount: number;
}

export function openListAt(run: Run, step: number, limit: number): OpenList {
  const { recording } = run;
  const next = recording.expansionAt(step + 1);
  const isBackward = (next ?? recording.expansionAt(step))?.isBackward ?? false;
  const order = orderOf(run, next);
  let first: SearchEvent[] = [];
  let last: SearchEvent | undefined;
  let [count, otherCount] = [0, 0];
  for (const entry of recording.openAt(step)) {
    if (entry.isBackward !== isBackward) {
      otherCount++;
      continue;
    }
    count++;
    // Only a few entries are shown, so a long list is never sorted whole.
    if (!last || order(entry, last) < 0) first.push(entry);
    if (first.length === 2 * limit) {
      first = first.sort(order).slice(0, limit);
      last = first.at(-1);
    }
  }
  return { first: first.sort(order).slice(0, limit), count, isBackward, otherCount };
}

function orderOf(
  { search, result }: Run,
  next: SearchEvent | undefined,
): (a: SearchEvent, b: SearchEvent) => number {
  // BFS has a queue and DFS a stack, which act as the tie rules `first` and `last`.
  const ties = { bfs: "first", dfs: "last" }[search.algorithm as string] ?? result?.ties;
  // Rounded estimates can leave values of f this far apart that are equal on paper.
  const rounding = search.weight > 1 || result?.heuristic === "euclidean" ? 4e-6 : 0;
  // The search itself has the last word on what is next.
  const isNext = (entry: SearchEvent): number =>
    Number(entry.cell === next?.cell && entry.isBackward === next.isBackward);
  return (a, b) =>
    isNext(b) - isNext(a) ||
    (Math.abs(a.f - b.f) > rounding ? a.f - b.f : 0) ||
    (ties === "goal" ? a.h - b.h : 0) ||
    (ties === "goal" || ties === "first" ? a.index - b.index : b.index - a.index);
}
