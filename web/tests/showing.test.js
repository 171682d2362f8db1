/** What the page shows is so. */
import assert from "node:assert/strict";
import { test } from "node:test";
import * as t from "./support.js";

/** Presses Field, and gives the shaft of each arrow that is drawn, as x and y of both its ends.
 * @param {import("playwright-core").Page} page */
async function arrowsOf(page) {
  const arrows = await page.evaluateHandle(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { beginPath, moveTo, lineTo, stroke } = prototype;
    /** @type {number[][]} */
    const found = [];
    let [calls, numbers] = ["", /** @type {number[]} */ ([])];
    prototype.beginPath = function () {
      [calls, numbers] = ["", []];
      beginPath.call(this);
    };
    for (const [name, draw] of Object.entries({ moveTo, lineTo })) {
      prototype[/** @type {"moveTo"} */ (name)] = function (x, y) {
        calls += name[0];
        numbers.push(x, y);
        draw.call(this, x, y);
      };
    }
    prototype.stroke = function () {
      if (calls === "mlmll") found.push(numbers.slice(0, 4));
      Reflect.apply(stroke, this, []);
    };
    return found;
  });
  await t.press(page, "Field");
  await t.settled(page);
  return arrows.jsonValue();
}

test("small cells have arrows, and none is diagonal with 4 neighbours", async () => {
  for (const map of ["map=maze", "map=maze&size=81", "map=rooms&size=150"]) {
    const page = await t.open(`${map}&neighbours=4&step=0`, {
      viewport: { width: 1366, height: 657 },
    });
    const arrows = await arrowsOf(page);
    assert.ok(arrows.length > 60, map);
    assert.ok(
      arrows.every(([x1, y1, x2, y2]) => x1 === x2 || y1 === y2),
      map,
    );
  }
});

test("expensive ground and the search show through the field", async () => {
  const page = await t.open("map=empty&size=9x5&from=0,2&to=8,2&field=1&search=dijkstra&step=0");
  const colourAt = async (/** @type {number} */ column, /** @type {number} */ row) =>
    page.$eval(
      "canvas",
      (canvas, { x, y }) => {
        const { left, top } = canvas.getBoundingClientRect();
        return canvas
          .getContext("2d")
          ?.getImageData(x - left, y - top, 1, 1)
          .data.join();
      },
      await t.pixelOf(page, column + 0.35, row - 0.1),
    );
  assert.equal(await colourAt(4, 0), await colourAt(4, 4));
  await page.getByRole("radio", { name: "Expensive" }).check();
  await t.drag(page, [[4, 0]]);
  assert.notEqual(await colourAt(4, 0), await colourAt(4, 4));
  const expanded = await colourAt(2, 0);
  await t.press(page, "Go to the first step");
  assert.notEqual(await colourAt(2, 0), expanded);
});

test("no command has an option that the program warns of", async () => {
  for (const link of [
    "",
    "map=maze&neighbours=4&corners=one",
    "neighbours=any&search=astar,octile,1,last",
  ]) {
    const page = await t.open(link);
    assert.equal(await page.isEnabled("#seed"), link.includes("maze"));
    assert.equal(t.shell(await t.command(page)).errors, "", link);
  }
});

test("any angle is cheaper than steps, on walls and on expensive ground", async () => {
  for (const link of ["search=astar&search=dijkstra&search=bfs", "search=astar&field=1"]) {
    const page = await t.open(link);
    if (link.includes("field")) {
      await page.getByRole("radio", { name: "Expensive" }).check();
      await t.drag(page, [[2, 2]]);
    }
    const [steps] = await t.results(page);
    await t.choose(page, "Neighbours", "any");
    const [lines] = await t.assertSameAsProgram(page);
    assert.ok(lines.cost < steps.cost - 1);
    await t.shows(page, "#sentence", `path costs ${lines.cost}`);
  }
});

test("bidirectional search tells when its sides meet, and counts as --explain does", async () => {
  const page = await t.open("search=bidirectional&step=0");
  const command = await t.command(page);
  const lines = t
    .shell(`${command} --explain`)
    .output.split("\n")
    .filter((line) => line.includes("open:"));
  const steps = await t.stepThrough(page, lines.length, ["sentence", "open-count"]);
  lines.forEach((line, i) => {
    const count = (line.match(/\(/g)?.length ?? 0) + Number(line.match(/(\d+) more/)?.[1] ?? 0);
    assert.match(
      steps[i][1],
      new RegExp(`\\b${count} (open )?from ${line.includes("back") ? "G" : "S"}`),
    );
  });

  const sides = [new Set(), new Set()];
  const events = t
    .shell(`${command} --trace -`)
    .output.split("\n")
    .map((row) => row.split(","));
  let step = 0;
  for (const [, kind, x, y] of events.slice(3)) {
    step += Number(kind.includes("expanded"));
    sides[step % 2].add(`${x},${y}`);
    if (sides.every((side) => side.has(`${x},${y}`))) break;
  }
  assert.ok(step < lines.length);
  assert.equal(steps.findIndex(([sentence]) => sentence.includes("sides meet")) + 1, step);
});

test("sums add up, and the page says what f is", async () => {
  const page = await t.open("step=0");
  const [{ expanded }] = await t.results(page);
  for (const [sentence] of await t.stepThrough(page, expanded, ["sentence"])) {
    const [, g, h, sign, f] = /\((\S+) \+ (\S+) (.) (\S+)\)/.exec(sentence) ?? [];
    assert.ok(sign === "≈" || Math.abs(Number(g) + Number(h) - Number(f)) < 1e-9, sentence);
  }
  await t.type(page, "Weight of search 1", "2");
  await t.shows(page, "#open-key", "f = g + 2 × h");
  await t.choose(page, "Algorithm of search 1", "bfs");
  await t.shows(page, "#open-key", "f counts the steps");
});

test("at each size, the map is in sight, nothing overflows, and no title is cut", async () => {
  const race =
    "search=bidirectional,manhattan,1,goal&search=jps,chebyshev,1.5,first&search=astar&search=bfs";
  for (const [width, height] of [
    [320, 568],
    [667, 320],
    [740, 360],
    [1280, 720],
  ]) {
    const page = await t.open("", { ...t.PHONE, viewport: { width, height } });
    await t.assertInSight(page, "canvas");
    await t.goTo(page, race);
    await t.shows(page, ".heading", "BFS");
    const overflowing = await page.$$eval("html, .heading, .heading strong", (all) =>
      all
        .filter(
          (e) =>
            e.scrollWidth > e.clientWidth ||
            (e.matches("button") && e.scrollHeight > e.clientHeight),
        )
        .map((e) => e.textContent.slice(0, 50)),
    );
    assert.deepEqual(overflowing, [], `${width}`);
    assert.equal(await page.evaluate(() => innerWidth), width);
  }
});
