/** The package's calls, in Node. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { AstarError, Grid, memoryBytes } from "../../build-web/package/index.js";
import { planned } from "./program.js";

/** @import { Options } from "astar-grid" */

/** @type {(act: () => unknown, code: string, message: RegExp) => void} */
const assertRefused = (act, code, message) => {
  assert.throws(act, AstarError);
  assert.throws(act, { code, message });
};

test("rows and a typed array make the same grid", () => {
  const rows = [
    [1, 0, 1],
    [1, 1, 1],
  ];
  for (const grid of [new Grid(rows), new Grid(Uint8Array.from(rows.flat()), 3)]) {
    const { cost, path } = grid.find([0, 0], [2, 0], { algorithm: "jps" });
    assert.equal(cost, 4);
    assert.equal(path.join(" "), "0,0 0,1 1,1 2,1 2,0");
    assert.deepEqual([...grid.costs()], rows.flat());
  }
});

test("each option gives the program's route", () => {
  const grid = Grid.generate("random", { width: 30, height: 24, seed: 5, density: 0.12 });
  const map = "astar --map random --size 30x24 --seed 5 --density 0.12";
  /** @type {[Options, string][]} */
  const cases = [
    [{}, ""],
    [{ algorithm: "index" }, "--algo index"],
    [{ algorithm: "bfs", neighbours: 4 }, "--algo bfs --neighbours 4"],
    [{ neighbours: 16 }, "--neighbours 16"],
    [{ cutCorners: "always", diagonal: 1 }, "--cut-corners always --diagonal 1"],
    [
      { heuristic: "euclidean", weight: 2, ties: "last" },
      "--heuristic euclidean --weight 2 --ties last",
    ],
    [{ hex: "even-q" }, "--hex even-q"],
    [{ wrap: "x" }, "--wrap x"],
    [{ margin: 2, stepCost: "mean" }, "--margin 2 --step-cost mean"],
    [{ radius: 0.6, nearest: true, tolerance: 3 }, "--radius 0.6 --nearest --tolerance 3"],
    [{ smooth: true }, "--smooth"],
    [{ fewestTurns: true }, "--fewest-turns"],
    [{ turnCost: 3 }, "--turn-cost 3"],
    [{ within: 4 }, "--within 4"],
    [{ maxCost: 10 }, "--max-cost 10"],
    [{ maxExpansions: 9, partial: true }, "--max-expansions 9 --partial"],
  ];
  for (const [options, words] of cases) {
    const route = grid.find(grid.start, grid.goal, options);
    // On a small map, the program's own default is the textbook search.
    const ties = route.ties === "fastest" ? "--ties fastest" : "";
    const { status, cost, expanded } = planned(`${map} ${words} ${ties}`);
    assert.deepEqual([route.status, route.expanded], [status, expanded], words);
    assert.equal(route.cost.toFixed(4), cost.toFixed(4), words);
  }
});

test("many ends, via points, avoided cells, links and a unit's own costs and size", () => {
  const grid = new Grid([[1, 1, 1, 3, 1, 1]]);
  const near = grid.find(
    [
      [0, 0],
      [5, 0],
    ],
    [
      [3, 0],
      [4, 0],
    ],
  );
  assert.deepEqual([near.cost, near.startIndex, near.goalIndex], [1, 1, 1]);
  /** @type {(options: Options) => import("astar-grid").Route} */
  const across = (options) => grid.find([0, 0], [5, 0], options);
  assert.equal(
    across({
      via: [
        [2, 0],
        [1, 0],
      ],
    }).cost,
    9,
  );
  assert.equal(across({ avoid: [[2, 0]] }).status, "no-path");
  assert.equal(across({ unitCosts: { 3: 1 } }).cost, 5);
  assert.equal(across({ square: 2 }).status, "start-blocked");
  grid.link([0, 0], [4, 0], 0.5);
  assert.equal(across({}).cost, 1.5);
  grid.unlink([0, 0], [4, 0]);
  assert.equal(across({}).cost, 7);
});

test("a path at any angle touches the corners of a wall", () => {
  const { cost, positions } = Grid.parse(".#.\n...\n").find([0, 0], [2, 0], { neighbours: "any" });
  assert.equal(positions.join(" "), "0,0 0.5,0.5 1.5,0.5 2,0");
  assert.ok(Math.abs(cost - (1 + Math.SQRT2)) < 1e-9);
});

test("a vehicle ends at its pose, and reverses only if it may", () => {
  const grid = Grid.generate("empty", { width: 40 });
  /** @type {Options} */
  const car = {
    footprint: [
      [1, 0.5],
      [-1, 0.5],
      [-1, -0.5],
      [1, -0.5],
    ],
    turningRadius: 3,
    fromYaw: 0,
    toYaw: 0,
  };
  const round = grid.find([20, 20], [15.5, 20], car);
  assert.ok(round.length > 6 * Math.PI && round.poses.every(({ gear }) => gear === 1));
  const back = grid.find([20, 20], [15.5, 20], { ...car, reverse: 2, spacing: 0.5 });
  assert.ok(Math.abs(back.cost - 9) < 1e-6 && back.poses.length >= 10);
  assert.deepEqual([back.poses[0].gear, back.poses.at(-1)?.x], [-1, 15.5]);
});

test("searches in slices do not disturb each other, and an edit makes them stale", () => {
  const grid = Grid.generate("maze", { width: 41 });
  const { start, goal } = grid;
  const [one, two] = [grid.begin(start, goal), grid.begin(goal, start)];
  let slices = 0;
  for (; one.step(10).status === "searching"; slices++) two.step(1);
  assert.ok(slices > 5);
  assert.deepEqual(one.step().path, grid.find(start, goal).path);
  grid.set(start, 2);
  assertRefused(() => two.step(1), "stale", /edited|changed/);
});

test("a field leads to the nearest goal, and follows edits", () => {
  const grid = new Grid(new Float64Array(1500).fill(1), 1500);
  const field = grid.field({
    goal: [
      [0, 0],
      [1400, 0],
    ],
  });
  assert.deepEqual(
    [field.cost([9, 0]), field.next([9, 0]), field.nearest([900, 0])],
    [9, [8, 0], 1],
  );
  assert.equal(field.yaws()[900], 0);
  grid.paste([4, 0], [[0, 2.5]]);
  field.refresh();
  assert.deepEqual([field.cost([9, 0]), field.path([9, 0]).length], [1391, 1392]);
  assert.deepEqual(
    [field.next([4, 0]), field.path([4, 0]), grid.get([5, 0])],
    [undefined, [], 2.5],
  );

  const sliced = grid.beginField({ start: [1400, 0] });
  assert.equal(sliced.step(1), false);
  while (!sliced.step(300));
  assert.equal(sliced.costs()[9], 1391);
});

test("a grid reads and writes text", () => {
  const grid = Grid.parse("..G\nS#5\n");
  assert.equal(grid.toText({ start: grid.start, goal: grid.goal }), "..G\nS#5\n");
  grid.fill([0, 0], 2, 1, 0.5);
  assert.deepEqual(Grid.parse(grid.toText({ format: "csv" })).costs(), grid.costs());
  assertRefused(() => grid.toText(), "unsupported", /cost/);
  assertRefused(() => Grid.parse("..\n.\n"), "format", /line 2/);
});

test("bad input is refused with a reason, and does no harm", () => {
  const grid = Grid.generate("rooms");
  /** @type {[object, string, RegExp][]} */
  const cases = [
    [{ algorithm: "jps", hex: "odd-r" }, "unsupported", /^algorithm: it cannot serve hexagons/],
    [{ weight: 0.5 }, "argument", /weight.*at least 1/],
    [{ turningRadius: -1 }, "argument", /turningRadius/],
    [{ footprint: Array(99).fill([1, 1]) }, "argument", /footprint/],
    [{ algorithm: "best" }, "argument", /one of bfs/],
    [{ neighbors: 4 }, "argument", /neighbors: .*no such option/],
    [{ weight: "2" }, "argument", /a number/],
    [{ maxExpansions: -1 }, "argument", /whole number/],
    [{ via: [[2 ** 32, 0]] }, "off-map", /off the map/],
    [{ via: [[NaN, 0]] }, "argument", /\[x, y\]/],
  ];
  for (const [options, code, message] of cases) {
    assertRefused(() => grid.find([0, 0], [19, 19], options), code, message);
  }
  assertRefused(() => grid.set([2 ** 32, 0], 0), "off-map", /off the map/);
  assertRefused(() => new Grid([[1, 1], [1]]), "argument", /one length/);
  assertRefused(() => new Grid([1, 1, 1], 2), "argument", /whole rows/);
  assertRefused(() => Grid.generate("empty", { width: 2 ** 32 + 5 }), "too-large", /at most 32768/);
  assert.equal(grid.find([0, 0], [19, 19]).status, "found");
});

test("results outlive their grid, and a freed grid refuses every call", () => {
  const grid = Grid.generate("rooms");
  const [field, search] = [grid.field({ goal: [0, 0] }), grid.begin([0, 0], [19, 19])];
  // More rules than a grid keeps worlds for.
  for (let i = 1; i < 20; i++) grid.field({ goal: [0, 0], diagonal: 1 + i / 20 }).free();
  const results = [grid.find([0, 0], [19, 19], { trace: true }), grid.costs(), field.costs()];
  const copies = structuredClone(results);
  grid.free();
  grid.free();
  Grid.generate("random", { width: 1000 })
    .field({ goal: [0, 0] })
    .grid.free();
  assert.deepEqual(results, copies);
  for (const act of [() => grid.find([0, 0], [1, 1]), () => field.costs(), () => search.step()]) {
    assertRefused(act, "freed", /freed/);
  }
});

test("the memory of dropped grids is used again", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const kept = Grid.generate("empty").field({ goal: [0, 0] });
  const before = memoryBytes();
  // Each round takes over 10 MB.
  for (let round = 0; round < 30; round++) {
    Grid.generate("empty", { width: 900 }).begin([0, 0], [9, 9]);
    await setTimeout();
    collect();
  }
  assert.ok(memoryBytes() - before < 80e6);
  assert.equal(kept.cost([3, 0]), 3);
});

test("a fleet is planned through a passing place", () => {
  const fleet = Grid.parse(".....\n##.##\n").fleet();
  assert.deepEqual([fleet.add([0, 0], [4, 0]), fleet.add([4, 0], [0, 0])], [0, 1]);
  const { status, paths, lowerBound, sumOfCosts } = fleet.plan();
  assert.deepEqual([status, lowerBound], ["found", 8]);
  assert.equal(paths.map((path) => path.at(-1)).join(" "), "4,0 0,0");
  assert.equal(paths.flat().length - 2, sumOfCosts);
  assert.ok(paths.flat().some(([, y]) => y === 1));
  assertRefused(() => fleet.add([4, 0], [1, 0]), "argument", /agent 1 is in that cell/);
  fleet.setGoal(1, [4, 0]);
  assertRefused(() => fleet.plan(), "argument", /same goal/);
  assertRefused(() => fleet.grid.fleet({ hex: "odd-r", radius: 1 }), "unsupported", /hex/);
});

test("a fleet is stepped without collisions, while agents and walls change", () => {
  const grid = Grid.generate("empty");
  const fleet = grid.fleet({ neighbours: 8, seed: 3 });
  fleet.addRandom(40);
  fleet.remove(7);
  fleet.setGoal(0, [19, 19]);
  grid.fill([10, 0], 1, 1, 0);
  for (let tick = 0; tick < 80; tick++) {
    fleet.step();
    assert.equal(new Set(fleet.positions().map(String)).size, 40);
  }
  assert.deepEqual([fleet.positions()[0], fleet.positions()[7]], [[19, 19], undefined]);
  assertRefused(() => fleet.remove(7), "argument", /range/);
});
