/** The open list of the selected search. */
import type { App } from "../app";
import { openListAt } from "../model/open-list";
import { stepOf } from "../model/race";
import { cellText } from "../model/scene";
import { countText, numberText, priorityText, titleOf } from "../model/words";
import { element, make } from "./dom";

const MAX_LISTED = 100;

/** While a search moves, its list gets at most this share of the time. */
const SHARE_OF_TIME = 0.1;

export function connectOpenList(app: App): void {
  let busyUntil = 0;
  let shownStep = 0;
  const stepToShow = (): number => {
    const isMoving = app.playback.isPlaying || !app.race.isOver;
    if (!isMoving || performance.now() > busyUntil) shownStep = app.step;
    return stepOf(app.selectedRun, shownStep);
  };
  app.watch(
    () => [app.selectedRun, stepToShow()],
    () => {
      const began = performance.now();
      showList(app, stepOf(app.selectedRun, shownStep));
      busyUntil = began + (performance.now() - began) / SHARE_OF_TIME;
    },
  );
  element("open-rows").addEventListener("pointerleave", () => app.point(undefined));
}

function showList(app: App, step: number): void {
  const run = app.selectedRun;
  const { first, count, isBackward, otherCount } = openListAt(run, step, MAX_LISTED);
  const [side, other] = isBackward ? ["G", "S"] : ["S", "G"];
  const hasSides = run.search.algorithm === "bidirectional";
  const sides = hasSides ? ` from ${side}, ${countText(otherCount)} from ${other}` : "";
  element("open-count").textContent = `${countText(count)} open${sides} · ${titleOf(run.search)}`;
  element("open-key").textContent = `${priorityText(run.search)}. The numbers are rounded.`;
  // All have the same decimals, so that the columns line up. Large numbers have room for fewer.
  const largest = Math.max(...first.map(({ g, f }) => Math.max(g, f)));
  const decimals = largest < 1000 ? 2 : Number(largest < 10_000);
  const areWhole = first.every(({ g, h, f }) => [g, h, f].every(Number.isInteger));
  const textOf = (value: number): string =>
    areWhole || (value < 0.1 && value > 0) || value > 1e6
      ? numberText(value)
      : value.toFixed(decimals);
  const rows = first.map(({ cell, g, h, f }) => {
    const texts = [cellText(app.race.scene.terrain, cell), ...[g, h, f].map(textOf)];
    const row = make("tr", ...texts.map((text) => make("td", text)));
    row.addEventListener("pointerenter", () => app.point({ cell, pane: app.selected }));
    return row;
  });
  element("open-rows").replaceChildren(...rows);
  element("open-note").textContent = [
    count > first.length ? `And ${countText(count - first.length)} more.` : "",
    run.result?.ties === "fastest"
      ? "The fast search takes cells of nearly equal f in any order."
      : "",
  ].join(" ");
}
