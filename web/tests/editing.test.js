/** Drawing and looking, by mouse, touch and keyboard. */
import assert from "node:assert/strict";
import { test } from "node:test";
import * as t from "./support.js";

/** @import { Page } from "playwright-core" */

const ROW = "map=empty&size=9x5&from=0,2&to=8,2&neighbours=4";

/** @param {Page} page @param {number} cost */
async function assertCost(page, cost) {
  assert.equal((await t.results(page))[0].cost, cost);
}

test("the result follows a drag, and Undo takes back each stroke whole", async () => {
  const page = await t.open(ROW);
  await t.drag(
    page,
    [
      [4, 0],
      [4, 3],
    ],
    () => assertCost(page, 12),
  );
  await t.drag(
    page,
    [
      [8, 2],
      [8, 4],
    ],
    () => assertCost(page, 10),
  );
  await page.getByRole("radio", { name: "Expensive" }).check();
  await t.drag(page, [[4, 4]]);
  await assertCost(page, 14);
  await t.assertSameAsProgram(page);
  await page.getByRole("radio", { name: "Erase" }).check();
  await t.drag(page, [[4, 2]]);
  await assertCost(page, 10);
  for (const cost of [14, 10, 12, 8]) {
    await t.press(page, "Undo");
    await assertCost(page, cost);
  }
  await page.keyboard.press("Control+Shift+Z");
  await assertCost(page, 12);
});

test("walls and ends keep clear of each other, and a closed way is reported", async () => {
  const page = await t.open(ROW);
  await t.drag(page, [
    [0, 0],
    [0, 4],
  ]);
  await assertCost(page, 8);
  await t.drag(page, [
    [0, 2],
    [0, 1],
  ]);
  assert.equal(await page.inputValue("#start"), "0,2");
  await t.drag(page, [[1, 2]]);
  assert.equal((await t.assertSameAsProgram(page))[0].verdict, "no path");
  await t.drag(page, [[1, 2]]);
  await assertCost(page, 8);
});

test("one finger draws and drags, and two zoom without drawing", async () => {
  const page = await t.open(ROW, t.PHONE);
  await t.touch(page, [[4, 0]], [[4, 3]]);
  await assertCost(page, 12);
  await t.touch(page, [[0, 2]], [[0, 4]]);
  await assertCost(page, 10);
  const command = await page.textContent("#command");
  await t.touch(
    page,
    [
      [3, 4],
      [5, 4],
    ],
    [
      [1, 4],
      [7, 4],
    ],
  );
  await page.waitForURL(/view=/);
  assert.equal(await page.textContent("#command"), command);
});

test("the keyboard alone edits, steps and zooms", async () => {
  const page = await t.open(ROW);
  const keys = async (/** @type {string} */ names) => {
    for (const name of names.split(" ")) await page.keyboard.press(name);
  };
  for (let i = 0; i < 30 && (await page.locator("canvas:focus").count()) === 0; i++)
    await keys("Tab");
  await keys("ArrowRight Enter");
  await assertCost(page, 10);
  await keys("ArrowRight g");
  await assertCost(page, 4);
  await keys("Control+z , , .");
  const [{ expanded }] = await t.results(page);
  await t.shows(page, "#step", `Step ${expanded - 1} of`);
  await keys("+");
  await page.waitForURL(/view=/);
});

test("zooming in writes the numbers in the cells, and the view pans and fits again", async () => {
  const page = await t.open();
  const whole = await t.picture(page);
  const written = await page.evaluateHandle(() => {
    const { prototype } = CanvasRenderingContext2D;
    const { fillText } = prototype;
    /** @type {string[]} */
    const texts = [];
    prototype.fillText = function (text, ...place) {
      texts.push(text);
      fillText.call(this, text, ...place);
    };
    return texts;
  });
  const { x, y } = await t.pixelOf(page, 1, 1);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -500);
  // g, h and f of the cell 1,1.
  await page.waitForFunction(
    (texts) => ["1.41", "25.46", "26.87"].every((n) => texts.includes(n)),
    written,
  );
  await page.waitForURL(/view=/);
  const zoomed = page.url();
  await page.mouse.down({ button: "right" });
  await page.mouse.move(x - 100, y - 20);
  await page.mouse.up({ button: "right" });
  await page.waitForURL((url) => url.href !== zoomed && !url.hash.includes("cells="));
  await t.press(page, "Fit the whole map");
  assert.equal(await t.picture(page), whole);
});

test("every control has a name, and a phone needs no sideways scrolling", async () => {
  const page = await t.open(
    "search=astar&search=bidirectional&search=jps&search=bfs&lesson=1",
    t.PHONE,
  );
  const tree = await page.locator("body").ariaSnapshot();
  const controls =
    tree.match(/- '?(button|combobox|spinbutton|textbox|slider|radio|application)\b.*/g) ?? [];
  assert.ok(controls.length > 50);
  assert.deepEqual(
    controls.filter((line) => !/^- '?\w+ "/.test(line)),
    [],
  );
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
});

test("a window too narrow for a map does no harm", async () => {
  const page = await t.open("search=astar&search=bfs");
  await page.setViewportSize({ width: 30, height: 700 });
  await t.frame(page);
  await page.setViewportSize({ width: 360, height: 700 });
  await t.frame(page);
  assert.ok(await page.isHidden("#message"));
});

test("the theme follows the system until its button is pressed", async () => {
  const light = await t.picture(await t.open());
  const page = await t.open("", { colorScheme: "dark" });
  assert.notEqual(await t.picture(page), light);
  await t.press(page, "Dark theme");
  assert.equal(await t.picture(page), light);
});
