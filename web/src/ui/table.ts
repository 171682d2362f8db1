/** The table of searches: each row has a search's options, and then its result. */
import type { App } from "../app";
import { usedOptions, withoutIdleOptions } from "../library/options";
import type { Run } from "../model/race";
import {
  ALGORITHMS,
  type Algorithm,
  HEURISTICS,
  MAX_SEARCHES,
  type Search,
  searchBy,
  TIES,
} from "../model/scene";
import { parseChoice, parseWeight } from "../model/values";
import { countText, failureText, numberText, verdictText } from "../model/words";
import { addChoices, button, copyOf, element, enable, find, keepCount } from "./dom";
import { onChange } from "./message";

/** A new search takes the first of these that is not yet in the race. */
const RIVALS: Algorithm[] = ["dijkstra", "greedy", "bfs", "astar"];

export function connectTable(app: App): void {
  const rows: Row[] = [];
  const add = button("add-search", () => {
    const { searches } = app.scene;
    const rival = RIVALS.find((name) => searches.every(({ algorithm }) => algorithm !== name));
    app.commit({ ...app.scene, searches: [...searches, searchBy(rival ?? "astar")] });
  });
  app.watch(
    () => [app.race],
    () => {
      keepCount(rows, app.race.runs.length, element("rows"), (index) => new Row(app, index));
      enable(add, rows.length < MAX_SEARCHES);
      for (const row of rows) row.showOptions();
    },
  );
  app.watch(
    () => [app.race, app.race.isOver, app.race.cheapest, ...app.race.runs.map((run) => run.result)],
    () => {
      element("results").setAttribute("aria-busy", String(!app.race.isOver));
      for (const row of rows) row.showResult();
    },
  );
}

class Row {
  readonly root = copyOf("row");
  private readonly algorithm = find("[name=algorithm]", HTMLSelectElement, this.root);
  private readonly heuristic = find("[name=heuristic]", HTMLSelectElement, this.root);
  private readonly weight = find("[name=weight]", HTMLInputElement, this.root);
  private readonly ties = find("[name=ties]", HTMLSelectElement, this.root);
  private readonly remove = find("button", HTMLButtonElement, this.root);

  constructor(
    private readonly app: App,
    private readonly index: number,
  ) {
    this.write(".number", `${index + 1}`);
    for (const control of this.root.querySelectorAll("[aria-label]")) {
      control.setAttribute(
        "aria-label",
        `${control.getAttribute("aria-label") ?? ""} ${index + 1}`,
      );
    }
    addChoices(this.algorithm, ALGORITHMS);
    addChoices(this.heuristic, HEURISTICS);
    addChoices(this.ties, TIES);
    this.on(this.algorithm, (text) => ({ algorithm: parseChoice("algorithm", text, ALGORITHMS) }));
    this.on(this.heuristic, (text) => ({ heuristic: parseChoice("heuristic", text, HEURISTICS) }));
    this.on(this.weight, (text) => ({ weight: parseWeight(text) }));
    this.on(this.ties, (text) => ({ ties: parseChoice("tie rule", text, TIES) }));
    this.root.addEventListener("focusin", () => app.select(index));
    this.remove.addEventListener("click", () => {
      element("add-search").focus();
      app.commit({ ...app.scene, searches: app.scene.searches.filter((_, i) => i !== index) });
    });
  }

  private get run(): Run {
    return this.app.race.runs[this.index];
  }

  showOptions(): void {
    const { search, result } = this.run;
    const takes = usedOptions(search.algorithm, this.app.race.scene.neighbours);
    this.algorithm.value = search.algorithm;
    this.weight.value = takes.weight ? `${search.weight}` : "";
    this.weight.disabled = !takes.weight;
    for (const option of ["heuristic", "ties"] as const) {
      const list = this[option];
      // The default entry names what it stands for.
      const isDefault = search[option] === "default" && result;
      const usual = isDefault ? `Default (${result[option]})` : "Default";
      list.options[0].text = takes[option] ? usual : "–";
      list.value = search[option];
      list.disabled = !takes[option];
    }
    this.remove.hidden = this.app.race.runs.length === 1;
  }

  showResult(): void {
    const { result, refusal } = this.run;
    const { cheapest } = this.app.race;
    const isFound = result?.status === "found";
    let verdict = "Searching…";
    if (refusal) verdict = "Cannot run here";
    else if (isFound && cheapest !== undefined) verdict = verdictText(result.cost, cheapest);
    else if (result && !isFound && result.status !== "searching") verdict = failureText(result);
    this.write(".cost", isFound ? numberText(result.cost) : "–");
    this.write(".expanded", result ? countText(result.expanded) : "–");
    this.write(".verdict", verdict).dataset.mark = verdict[0];
  }

  private write(selector: string, text: string): HTMLElement {
    const cell = find(selector, HTMLElement, this.root);
    cell.textContent = text;
    return cell;
  }

  /** Options that the algorithm has no use for go back to their defaults. */
  private on(
    control: HTMLInputElement | HTMLSelectElement,
    edit: (text: string) => Partial<Search>,
  ): void {
    const change = (text: string): void => {
      const search = withoutIdleOptions({ ...this.run.search, ...edit(text) });
      const { scene } = this.app;
      this.app.commit({ ...scene, searches: scene.searches.with(this.index, search) });
    };
    onChange(control, change, () => this.showOptions());
  }
}
