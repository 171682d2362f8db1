/** The page does what the hand means. */
import assert from "node:assert/strict";
import { test } from "node:test";
import * as t from "./support.js";

const ROW = "map=empty&size=20x9&from=3,4&to=16,4";

test("the wheel zooms on the point under it, and + on the cursor, which can go far", async () => {
  const page = await t.open("map=empty&size=20x40");
  const { x, y } = await t.pixelOf(page, 1, 35);
  for (let notch = 0; notch < 4; notch++) {
    await page.mouse.move(x, y);
    await page.mouse.wheel(0, -100);
    await page.waitForURL(/view=/);
    await page.mouse.move(0, 0);
    await t.frame(page);
    await page.mouse.move(x, y);
    await t.frame(page);
    assert.match((await page.textContent(".tip")) ?? "", /^1,35 /);
  }
  await page.mouse.move(0, 0);
  for (const key of ["0", "Control+ArrowRight", "Control+ArrowDown", "+", "+"]) {
    await page.locator("canvas").press(key);
  }
  await t.shows(page, ".tip", "5,5 ·");
  await page.keyboard.press("0");
  const cursor = await t.pixelOf(page, 5, 5);
  for (const key of "+++") await page.keyboard.press(key);
  await page.mouse.move(cursor.x + 1, cursor.y + 1);
  await t.frame(page);
  assert.match((await page.textContent(".tip")) ?? "", /^5,5 /);
});

test("a pinch and the field leave a search where it is, and Space plays it", async () => {
  const page = await t.open(`${ROW}&search=dijkstra&step=5`, t.PHONE);
  await t.touch(
    page,
    [[8, 2]],
    [
      [8, 2],
      [11, 2],
    ],
    [
      [6, 2],
      [13, 2],
    ],
  );
  await page.waitForURL(/view=/);
  await t.choose(page, "Speed", "0.05");
  await t.press(page, "Field");
  assert.equal(await page.inputValue("#scrubber"), "5");
  await page.keyboard.press("Space");
  assert.equal(await page.getAttribute("#field", "aria-pressed"), "true");
  await t.press(page, "Field");
  assert.equal(await page.getAttribute("#play", "title"), "Pause");
});

test("a finger paints beside the ends, and Pan moves neither", async () => {
  const page = await t.open(ROW, t.PHONE);
  await t.touch(page, [[4, 4]]);
  await t.touch(page, [[15, 4]], [[15, 6]]);
  assert.equal(await t.wallCount(page), 4);
  await page.getByRole("radio", { name: "Pan" }).check();
  await t.touch(page, [[3, 4]], [[3, 7]]);
  assert.match(await t.command(page), /--from 3,4 --to 16,4/);
});

test("a stroke paints nothing while it is off the map", async () => {
  const page = await t.open(ROW);
  await t.drag(page, [
    [6, 1],
    [6, -2],
    [12, -2],
    [12, 0],
  ]);
  assert.equal(await t.wallCount(page), 3);
});

test("on a phone, the lesson's searches are in sight, and a swipe draws nothing", async () => {
  for (const viewport of [
    { width: 360, height: 640 },
    { width: 740, height: 360 },
  ]) {
    const page = await t.open("", { ...t.PHONE, viewport });
    await t.press(page, "Lesson");
    const walls = await t.wallCount(page);
    await t.touch(page, [[4, 9]], [[4, 6]], [[4, 1]]);
    assert.equal(await t.wallCount(page), walls);
    for (let scene = 2; scene <= 6; scene++) {
      await t.press(page, "Next");
      await t.assertInSight(page, "#lesson, canvas");
    }
  }
});
