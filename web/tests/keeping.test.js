/** The page loses no work. */
import assert from "node:assert/strict";
import { basename } from "node:path";
import { test } from "node:test";
import * as t from "./support.js";

test("zooming beside the map writes a link that opens, and a bad view costs no scene", async () => {
  const page = await t.open("size=20x40");
  await t.drag(page, [[2, 2]]);
  const command = await t.command(page);
  const { x, y } = await t.pixelOf(page, -20, 3);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -100);
  await page.waitForURL(/view=/);
  const link = page.url().split("#")[1];
  for (const view of ["$&", "view=-4.20,19.00,1.32", "view=far&step=x&follow=0"]) {
    const opened = await t.open(link.replace(/view=[^&]*/, view));
    assert.equal(await t.command(opened), command);
    assert.ok(await opened.isHidden("#message"));
  }
});

test("a link of the first released page still opens", async () => {
  const page = await t.open(
    "map=rooms&size=3x2&seed=7&density=0.3&from=0,0&to=2,0&neighbours=hex&corners=never" +
      "&search=astar,default,1,default&field=1&lesson=2&step=1&view=-1.00,1.00,2.00" +
      "&name=a%20b%2Bc.txt&cells=eJxjZGBkZGQEAAAWAAY",
  );
  await t.shows(page, "#map", "a b+c.txt");
  await t.shows(page, "#step", "Step 1 of");
  assert.equal((await t.assertSameAsProgram(page))[0].cost, 3);
});

test("quick clicks all outlast a reload", async () => {
  const page = await t.open("map=empty&size=50x9");
  const [first, second] = [await t.pixelOf(page, 0, 4), await t.pixelOf(page, 1, 4)];
  for (let i = 0; i < 42; i++) await page.mouse.click(first.x + i * (second.x - first.x), first.y);
  await page.reload();
  assert.equal(await t.wallCount(page), 42);
});

test("Back goes through the lesson, and closing it gives back the scene, even after a reload", async () => {
  const page = await t.open("map=maze&neighbours=hex&search=bfs&search=dfs");
  await t.drag(page, [[4, 4]]);
  const own = await t.command(page);
  for (const name of ["Lesson", "Next", "Next"]) await t.press(page, name);
  await page.waitForURL(/lesson=3/);
  await page.goBack();
  await t.shows(page, "#lesson", "2 of 6");
  await page.reload();
  await t.press(page, "Close the lesson");
  assert.equal(await t.command(page), own);

  const fresh = await t.open();
  await t.press(fresh, "Lesson");
  await fresh.waitForURL(/lesson=1/);
  await fresh.goBack();
  await t.shows(fresh, "#command", "--map rooms");
});

test("Ctrl+Z in a box takes back the change that it made, unless text is being typed", async () => {
  const page = await t.open("map=random");
  await t.drag(page, [[4, 4]]);
  const drawn = await t.command(page);
  for (const label of ["Width", "Seed"]) {
    await t.type(page, label, "30");
    assert.notEqual(await t.command(page), drawn);
    await page.keyboard.press("Control+z");
    assert.equal(await t.command(page), drawn);
  }
  await page.keyboard.type("5");
  await page.keyboard.press("Control+z");
  assert.equal(await t.command(page), drawn);
});

test("a second finger keeps the stroke", async () => {
  const page = await t.open("map=empty&size=9x5", t.PHONE);
  await t.touch(
    page,
    [[4, 0]],
    [[4, 3]],
    [
      [4, 3],
      [7, 1],
    ],
  );
  assert.equal(await t.wallCount(page), 4);
});

test("each saved map has a name of its own, which the command reads", async () => {
  const page = await t.open("map=empty&size=101");
  const names = new Set();
  for (const x of [30, 60]) {
    await t.drag(page, [
      [x, 20],
      [x, 80],
    ]);
    const name = basename(await t.download(page, "Save map"));
    assert.ok((await t.command(page)).includes(name));
    await t.assertSameAsProgram(page);
    names.add(name);
  }
  assert.equal(names.size, 2);
});

test("a saved map reopens with its moves, and says so", async () => {
  for (const [link, words] of [
    ["map=checkerboard", "cutting corners always"],
    ["neighbours=hex", "hexagons"],
  ]) {
    const page = await t.open(link);
    const rows = await t.results(page);
    const file = await t.download(page, "Save map");
    await t.shows(page, "#message", words);
    const other = await t.open();
    await other.setInputFiles("#file", file);
    await t.shows(other, "#message", words);
    assert.deepEqual(await t.results(other), rows);
  }
});

test("a reload keeps the theme, and a link the search that is followed", async () => {
  const page = await t.open("search=astar&search=bfs");
  await page.locator(".heading").last().click();
  await t.press(page, "Dark theme");
  await page.waitForURL(/follow=2/);
  await page.reload();
  await t.shows(page, "#sentence", "BFS");
  assert.equal(await page.getAttribute("#theme", "aria-pressed"), "true");
  await t.shows(await t.open(page.url().split("#")[1]), "#sentence", "BFS");
});
