/** The page's results are the program's. */
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import * as t from "./support.js";

test("one small file plays A* across the rooms at once", async () => {
  assert.ok(statSync(t.PAGE_FILE).size < 500_000);
  const page = await t.open("", { reducedMotion: "no-preference" });
  const { expanded, cost } = t.planned("astar --map rooms --ties goal");
  await t.shows(page, "#step", `Step ${expanded} of ${expanded}`);
  await t.shows(page, "#sentence", `it is the goal, and the path costs ${cost.toFixed(2)}`);
  await t.press(page, "Play");
  await t.press(page, "Pause");
  assert.ok(Number(await page.inputValue("#scrubber")) < expanded);
});

test("every map, algorithm and move rule gives the program's counts", async () => {
  const page = await t.open();
  const races = [
    "search=bfs&search=dfs&search=dijkstra,default,1,last&search=greedy,euclidean",
    "search=astar,chebyshev,1.5,first&search=jps&search=theta&search=bidirectional",
    "search=astar,default,1,fastest&search=jps,zero,1,fastest&search=theta,default,1,goal",
  ];
  const moves = [
    "neighbours=4",
    "corners=never",
    "corners=one",
    "corners=always",
    "neighbours=hex",
  ];
  let seed = 0;
  for (const [i, map] of ["rooms", "maze", "random", "checkerboard", "empty"].entries()) {
    for (const [j, race] of [...races, ...races].entries()) {
      await t.goTo(page, `map=${map}&size=31x17&seed=${++seed}&${moves[(i + j) % 5]}&${race}`);
      await page.waitForFunction(
        (text) => /** @type {HTMLInputElement} */ (document.getElementById("seed")).value === text,
        `${seed}`,
      );
      await t.assertSameAsProgram(page);
    }
  }
});

test("the controls choose a map and a race, and the table judges it", async () => {
  const page = await t.open();
  await t.choose(page, "Map", "random");
  await t.type(page, "Width", "40");
  await t.type(page, "Seed", "18446744073709551615");
  await t.type(page, "Density", "0.25");
  await t.choose(page, "Cut corners", "one");
  for (let i = 0; i < 3; i++) await t.press(page, "Add a search to race");
  assert.equal(await page.getAttribute("#add-search", "aria-disabled"), "true");
  await t.type(page, "Weight of search 1", "3");
  await t.choose(page, "Heuristic of search 1", "euclidean");
  await t.choose(page, "Tie rule of search 1", "last");

  const map =
    "astar --map random --size 40x20 --seed 18446744073709551615 --density 0.25 --cut-corners one";
  const rows = await t.assertSameAsProgram(page);
  const first = t.planned(`${map} --weight 3 --heuristic euclidean --ties last`);
  assert.equal(rows[0].expanded, first.expanded);
  const cheapest = t.planned(map).cost;
  const isCheapest = rows.map(({ cost }) => Math.abs(cost - cheapest) < 0.01);
  assert.deepEqual(
    rows.map(({ verdict }) => verdict === "✓ Yes"),
    isCheapest,
  );
  assert.ok(isCheapest.includes(true) && isCheapest.includes(false));

  await t.press(page, "Remove search 1");
  assert.deepEqual(await t.results(page), rows.slice(1));
  await t.type(page, "Width", "100000");
  await t.shows(page, "#message", "too large");
  assert.equal(await page.inputValue("#width"), "40");
});

for (const search of ["astar", "bfs", "dfs", "astar,euclidean,1.5,last", "bidirectional", "jps"]) {
  test(`the steps and open lists of ${search} are those of --explain`, async () => {
    const page = await t.open(`map=random&size=14&density=0.2&search=${search}&step=0`);
    const { output } = t.shell(`${await page.textContent("#command")} --explain`);
    const lines = output.split("\n").filter((line) => line.includes("open:"));
    assert.ok(lines.length > 5);
    const steps = await page.evaluate((count) => {
      /** @type {(button: string) => [string, string[]]} */
      const look = (button) => {
        document.getElementById(button)?.click();
        const cells = [...document.querySelectorAll("#open-rows td:first-child")];
        const sentence = document.getElementById("sentence")?.textContent ?? "";
        return [sentence, cells.map((td) => td.textContent)];
      };
      const forward = Array.from({ length: count }, () => look("forward"));
      return { forward, back: Array.from({ length: count - 1 }, () => look("back")) };
    }, lines.length);
    lines.forEach((line, i) => {
      const [taken, ...listed] = line.match(/\d+,\d+/g) ?? [];
      const [sentence, cells] = steps.forward[i];
      assert.ok(sentence.includes(`expands ${taken}`), `${sentence} ${line}`);
      // With two sides, the page lists the other one, whose turn is next.
      if (search === "bidirectional") {
        if (i > 0) assert.equal(steps.forward[i - 1][1][0], taken, line);
        return;
      }
      assert.deepEqual(cells.slice(0, listed.length), listed, line);
      assert.equal(cells.length, listed.length + Number(line.match(/(\d+) more/)?.[1] ?? 0));
    });
    assert.deepEqual(steps.back.reverse(), steps.forward.slice(0, -1));
  });
}

test("neither a map's corner rule nor a link's idle options outlast their use", async () => {
  const page = await t.open("map=checkerboard&search=bfs,euclidean,2");
  assert.notEqual((await t.results(page))[0].verdict, "Cannot run here");
  assert.equal(await page.inputValue("#corners"), "always");
  await page.setInputFiles("#file", {
    name: "a",
    mimeType: "text/plain",
    buffer: Buffer.from(".."),
  });
  await t.shows(page, "#command", "--to 1,0");
  assert.equal(await page.inputValue("#corners"), "never");
  await t.choose(page, "Map", "checkerboard");
  await t.shows(page, "#command", "checkerboard");
  assert.equal(await page.inputValue("#corners"), "always");
});

test("pointing at a cell gives its values at the step that is shown", async () => {
  const page = await t.open();
  const trace = t
    .shell("astar --map rooms --trace -")
    .output.split("\n")
    .map((row) => row.split(","));
  const [, , x, y, g, h, f, ...parent] = trace.filter((row) => row[1] === "expanded")[39];
  const pixel = await t.pixelOf(page, Number(x), Number(y));
  await page.mouse.move(pixel.x, pixel.y);
  const [gText, hText, fText] = [g, h, f].map((text) => Number(Number(text).toFixed(2)));
  await t.shows(page, ".tip", `g ${gText} · h ${hText} · f ${fText}parent ${parent.join()}`);
  for (const [step, state] of [
    ["39", "open"],
    ["40", "expanded"],
    ["0", "not reached"],
  ]) {
    await page.fill("#scrubber", step);
    await t.shows(page, ".tip", `${x},${y} · ${state}`);
  }
});

test("the field has the program's costs, on squares and on hexagons", async () => {
  for (const neighbours of ["8", "hex"]) {
    const page = await t.open(`neighbours=${neighbours}&from=2,3`);
    const before = await t.picture(page);
    await t.press(page, "Field");
    assert.notEqual(await t.picture(page), before);
    const [plan, field] = (await t.command(page)).split("\n");
    const { cost } = t.planned(plan);
    const rows = t.shell(`${field} --format csv`).output.trim().split("\n").slice(-20);
    assert.ok(Math.abs(Number(rows[3].split(",")[2]) - cost) < 1e-5);
    await page.locator("canvas").press("Home");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ArrowRight");
    await t.shows(page, ".tip", `${Number(cost.toFixed(2))} to the goal, by`);
  }
});

test("each scene of the lesson shows what its text says", async () => {
  const page = await t.open();
  const scenes = [];
  for (let i = 0; i < 6; i++) {
    await t.press(page, i === 0 ? "Lesson" : "Next");
    await t.shows(page, "#lesson", `${i + 1} of 6`);
    scenes.push(await t.assertSameAsProgram(page));
  }
  const marks = scenes.map((rows) => rows.map(({ verdict }) => verdict[0]).join(""));
  assert.deepEqual(marks, ["✓", "✗", "✗✓", "✓✓", "✓✗", "✓✗✓"]);
  assert.ok(scenes[3][1].expanded < scenes[3][0].expanded / 4);
  assert.ok(scenes[4][1].expanded < scenes[4][0].expanded / 2);
  assert.ok(scenes[5][2].expanded < scenes[5][0].expanded * 0.7);
  await t.press(page, "Finish");
  assert.ok(await page.isHidden("#lesson"));
});
