/** Opens the built page in Chromium, and uses it as a person would. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { FOLDER, planned, ROOT, shell, which } from "./program.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export { FOLDER, planned, shell };
export const PAGE_FILE = join(ROOT, "build-web/astar.html");
export const PHONE = {
  viewport: { width: 360, height: 740 },
  hasTouch: true,
  isMobile: true,
  deviceScaleFactor: 2,
};

/** @type {Browser} */
let browser;
/** @type {unknown[]} */
const faults = [];

before(async () => {
  const executablePath = process.env.CHROMIUM ?? which("chromium");
  browser = await chromium.launch({ executablePath });
});
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});
after(() => browser.close());

/** Any error on the page, and any request but that for the page itself, fails the test.
 * @param {string} fragment @param {BrowserContextOptions} options */
export async function open(fragment = "", options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    offline: true,
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const page = await context.newPage();
  const address = pathToFileURL(PAGE_FILE).href;
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
  page.on("request", (sent) => sent.url().startsWith(address) || faults.push(sent.url()));
  await page.goto(fragment ? `${address}#${fragment}` : address);
  await settled(page);
  return page;
}

/** @param {Page} page */
export function frame(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}

/** @param {Page} page */
export async function settled(page) {
  await frame(page);
  await page.waitForSelector("#results[aria-busy=false]");
}

/** @param {Page} page @param {string} name */
export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

/** @param {Page} page @param {string} label @param {string} text */
export async function type(page, label, text) {
  const field = page
    .getByLabel(label, { exact: true })
    .and(page.locator("input:not([type=radio])"));
  await field.fill(text);
  await field.press("Enter");
}

/** @param {Page} page @param {string} name @param {string} value */
export function choose(page, name, value) {
  return page.getByRole("combobox", { name, exact: true }).selectOption(value);
}

/** @param {Page} page @param {string} fragment */
export async function goTo(page, fragment) {
  await page.evaluate((text) => (location.hash = text), fragment);
}

/** @param {Page} page @param {string} selector @param {string | RegExp} text */
export function shows(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor({ timeout: 20_000 });
}

/** The table's rows, as the page shows them.
 * @param {Page} page */
export async function results(page) {
  await settled(page);
  return page.$$eval("#rows tr", (rows) =>
    rows.map((row) => ({
      cost: parseFloat(row.querySelector(".cost")?.textContent ?? "") || 0,
      expanded:
        parseInt(row.querySelector(".expanded")?.textContent.replaceAll(",", "") ?? "") || 0,
      verdict: row.querySelector(".verdict")?.textContent ?? "",
    })),
  );
}

/** @param {Page} page @param {string} name */
export async function copied(page, name) {
  await press(page, name);
  await shows(page, "#message", "is copied");
  const text = await page.evaluate(() => navigator.clipboard.readText());
  await page.keyboard.press("Escape");
  return text;
}

/** @param {Page} page @param {string} name */
export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const path = join(FOLDER, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** @param {Page} page */
export async function command(page) {
  await settled(page);
  return (await page.textContent("#command")) ?? "";
}

/** The walls of a drawn map, which its command spells out.
 * @param {Page} page */
export async function wallCount(page) {
  return (await command(page)).split("#").length - 1;
}

/** Steps forward `count` times, and gives the texts of some elements after each step.
 * @param {Page} page @param {number} count @param {string[]} ids */
export function stepThrough(page, count, ids) {
  return page.evaluate(
    ({ count, ids }) =>
      Array.from({ length: count }, () => {
        document.getElementById("forward")?.click();
        return ids.map((id) => document.getElementById(id)?.textContent ?? "");
      }),
    { count, ids },
  );
}

/** @param {Page} page @param {string} selector */
export async function assertInSight(page, selector) {
  await settled(page);
  const { width, height } = page.viewportSize() ?? { width: 0, height: 0 };
  for (const part of await page.locator(selector).all()) {
    const box = await part.boundingBox();
    assert.ok(box && box.y > -1 && box.y + box.height <= height, JSON.stringify([width, box]));
  }
}

/** Each moment lists the cells that fingers are on. They all lift at the end.
 * @param {Page} page @param {...[number, number][]} moments */
export async function touch(page, ...moments) {
  const devTools = await page.context().newCDPSession(page);
  const pixels = await Promise.all(
    moments.map((cells) => Promise.all(cells.map((cell) => pixelOf(page, ...cell)))),
  );
  for (const [i, points] of pixels.entries()) {
    await devTools.send("Input.dispatchTouchEvent", {
      type: points.length === pixels[i - 1]?.length ? "touchMove" : "touchStart",
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
    await frame(page);
  }
  await devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

/** Runs the page's own commands, and holds each row of its table to them.
 * @param {Page} page */
export async function assertSameAsProgram(page) {
  const rows = await results(page);
  const commands = (await command(page)).split("\n");
  const refusals = await page.locator(".refusal").allTextContents();
  rows.forEach(({ cost, expanded, verdict }, i) => {
    if (verdict === "Cannot run here") {
      const reason = refusals[i].replace(/^.*?: |(any angle)?\.$/g, "");
      assert.ok(reason && shell(commands[i]).errors.includes(reason), commands[i]);
      return;
    }
    const result = planned(commands[i]);
    assert.equal(expanded, result.expanded, commands[i]);
    assert.ok(
      Math.abs(cost - (isFinite(result.cost) ? result.cost : 0)) < 0.00501,
      `${cost}: ${commands[i]}`,
    );
  });
  return rows;
}

/** Where a square cell is in the window, while the whole map is shown. It is found by looking.
 * @param {Page} page @param {number} x @param {number} y */
export async function pixelOf(page, x, y) {
  await frame(page);
  const size = [await page.inputValue("#width"), await page.inputValue("#height")].map(Number);
  return page.$eval(
    "canvas",
    (canvas, [x, y, columns, rows]) => {
      const { width, height } = canvas;
      /** @type {(area: [number, number, number, number], share: number) => number} */
      const place = (area, share) => {
        const data = canvas.getContext("2d")?.getImageData(...area).data ?? new Uint8ClampedArray();
        const alphas = data.filter((_, i) => i % 4 === 3);
        const [first, last] = [alphas.indexOf(255), alphas.lastIndexOf(255)];
        return (first + share * (last + 1 - first)) / devicePixelRatio;
      };
      const box = canvas.getBoundingClientRect();
      return {
        x: box.left + place([0, height >> 1, width, 1], (x + 0.5) / columns),
        y: box.top + place([width >> 1, 0, 1, height], (y + 0.5) / rows),
      };
    },
    [x, y, ...size],
  );
}

/** Drags the mouse through cells. `meanwhile` runs before the button is let go.
 * @param {Page} page @param {[number, number][]} cells @param {() => unknown} meanwhile */
export async function drag(page, cells, meanwhile = () => {}) {
  for (const [i, cell] of cells.entries()) {
    const { x, y } = await pixelOf(page, ...cell);
    await page.mouse.move(x, y);
    if (i === 0) await page.mouse.down();
  }
  await meanwhile();
  await page.mouse.up();
}

/** @param {Page} page */
export async function picture(page) {
  await frame(page);
  return page.$eval("canvas", (canvas) => canvas.toDataURL());
}
