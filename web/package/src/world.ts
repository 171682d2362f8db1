/** A map with one set of rules. A grid keeps its latest worlds, since one takes time to make. */
import { withDoubles } from "./memory.js";
import { c } from "./module.js";
import type { Rules } from "./options.js";
import { madeBy } from "./reply.js";
import { Resource } from "./resource.js";
import { choiceOf, numberOf, sizeOf } from "./values.js";

export const RULE_KEYS = ["hex", "wrap", "diagonal", "radius", "margin", "square", "unitCosts"];

const HEXES = [undefined, "odd-r", "even-r", "odd-q", "even-q"];
const WRAPS = [undefined, "x", "y", "xy"];
const MAX_KEPT = 8;

export class World extends Resource {
  /** Planners whose searches are over. They keep their memory for the next ones. */
  private readonly idle: Resource[] = [];

  /** Whether a search, a field or a fleet needs it. */
  get isInUse(): boolean {
    return this.dependants.size > this.idle.length;
  }

  takePlanner(): Resource {
    return (
      this.idle.pop() ?? new Resource(madeBy(c.web_search_create()), c.web_search_destroy, this)
    );
  }

  returnPlanner(planner: Resource): void {
    if (this.idle.length < MAX_KEPT && this.dependants.has(planner)) this.idle.push(planner);
    else planner.free();
  }
}

export class Worlds {
  private readonly kept = new Map<string, World>();

  constructor(private readonly map: Resource) {}

  of(rules: Rules): World {
    const { address } = this.map;
    const numbers = [
      choiceOf("hex", rules.hex, HEXES),
      choiceOf("wrap", rules.wrap, WRAPS),
      numberOf("diagonal", rules.diagonal ?? 0),
      numberOf("radius", rules.radius ?? 0),
      numberOf("margin", rules.margin ?? 0),
      sizeOf("square", rules.square ?? 1),
    ] as const;
    const changes = Object.entries(rules.unitCosts ?? {})
      .flatMap(([cost, newCost]) => [Number(cost), newCost])
      .map((cost) => numberOf("unitCosts", cost));
    const key = `${numbers.join()} ${changes.join()}`;
    let world = this.kept.get(key);
    if (!world) {
      this.makeRoom();
      const status = withDoubles(changes, (copy) =>
        c.web_world_create(address, ...numbers, copy, changes.length / 2),
      );
      world = new World(madeBy(status), c.astar_world_destroy, this.map);
      this.kept.set(key, world);
    }
    return world;
  }

  /** The oldest go first. */
  private makeRoom(): void {
    for (const [key, world] of this.kept) {
      if (this.kept.size < MAX_KEPT || world.isInUse) continue;
      world.free();
      this.kept.delete(key);
    }
  }
}
