/** Opens the built page in Chromium, and runs the program that it is held to. */
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, afterEach, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PAGE_FILE = join(ROOT, "build-web/astar.html");
const PROGRAM = resolve(process.env.ASTAR ?? join(ROOT, "build/astar"));

/** The program runs here, and downloads are saved here. */
export const FOLDER = mkdtempSync(join(tmpdir(), "astar-web-"));

let browser;
const faults = [];

before(async () => {
  const executablePath = process.env.CHROMIUM ?? `${execFileSync("which", ["chromium"])}`.trim();
  browser = await chromium.launch({ executablePath });
});
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  assert.deepEqual(faults.splice(0), []);
});
after(async () => {
  await browser.close();
  rmSync(FOLDER, { recursive: true });
});

/** Any error on the page, and any request but that for the page itself, fails the test. */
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

export function frame(page) {
  return page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
}

export async function settled(page) {
  await frame(page);
  await page.waitForSelector("#results[aria-busy=false]");
}

export function press(page, name) {
  return page.getByRole("button", { name, exact: true }).click();
}

export async function type(page, label, text) {
  const field = page
    .getByLabel(label, { exact: true })
    .and(page.locator("input:not([type=radio])"));
  await field.fill(text);
  await field.press("Enter");
}

export function choose(page, name, value) {
  return page.getByRole("combobox", { name, exact: true }).selectOption(value);
}

export async function goTo(page, fragment) {
  await page.evaluate((text) => (location.hash = text), fragment);
}

export function shows(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor({ timeout: 20_000 });
}

/** The table's rows, as the page shows them. */
export async function results(page) {
  await settled(page);
  return page.$$eval("#rows tr", (rows) =>
    rows.map((row) => ({
      cost: parseFloat(row.querySelector(".cost").textContent) || 0,
      expanded: parseInt(row.querySelector(".expanded").textContent.replaceAll(",", "")) || 0,
      verdict: row.querySelector(".verdict").textContent,
    })),
  );
}

export async function copied(page, name) {
  await press(page, name);
  await shows(page, "#message", "is copied");
  const text = await page.evaluate(() => navigator.clipboard.readText());
  await page.keyboard.press("Escape");
  return text;
}

export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  const path = join(FOLDER, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** Runs a shell command with the program on the PATH. */
export function shell(command) {
  const env = { ...process.env, PATH: `${dirname(PROGRAM)}:${process.env.PATH}` };
  const done = spawnSync("sh", ["-c", command], { cwd: FOLDER, env, encoding: "utf8" });
  return { output: done.stdout, errors: done.stderr };
}

export function planned(command) {
  const { output, errors } = shell(`${command} --format json`);
  assert.ok(output, `${command}\n${errors}`);
  return JSON.parse(output);
}

/** Runs the page's own commands, and holds each row of its table to them. */
export async function assertSameAsProgram(page) {
  const rows = await results(page);
  const commands = (await page.textContent("#command")).split("\n");
  const refusals = await page.locator(".refusal").allTextContents();
  rows.forEach(({ cost, expanded, verdict }, i) => {
    if (verdict === "Cannot run here") {
      assert.ok(shell(commands[i]).errors.includes(refusals[i].match(/: (.+)\.$/)[1]), commands[i]);
      return;
    }
    const result = planned(commands[i]);
    assert.equal(expanded, result.expanded, commands[i]);
    assert.ok(Math.abs(cost - (result.cost ?? 0)) < 0.00501, `${cost}: ${commands[i]}`);
  });
  return rows;
}

/** Where a square cell is in the window, while the whole map is shown. It is found by looking. */
export async function pixelOf(page, x, y) {
  await frame(page);
  return page.evaluate(
    ([x, y]) => {
      const canvas = document.querySelector("canvas");
      const { width, height } = canvas;
      const isDrawn = (row) => (_, i) => row[4 * i + 3] === 255;
      const line = (...area) => canvas.getContext("2d").getImageData(...area).data;
      const place = (data, count, at) => {
        const pixels = Array.from({ length: data.length / 4 });
        const [first, last] = [
          pixels.findIndex(isDrawn(data)),
          pixels.findLastIndex(isDrawn(data)),
        ];
        return (first + ((at + 0.5) * (last + 1 - first)) / count) / devicePixelRatio;
      };
      const size = (id) => Number(document.getElementById(id).value);
      const box = canvas.getBoundingClientRect();
      return {
        x: box.left + place(line(0, height >> 1, width, 1), size("width"), x),
        y: box.top + place(line(width >> 1, 0, 1, height), size("height"), y),
      };
    },
    [x, y],
  );
}

/** Drags the mouse through cells. `meanwhile` runs before the button is let go. */
export async function drag(page, cells, meanwhile = () => {}) {
  for (const [i, cell] of cells.entries()) {
    const { x, y } = await pixelOf(page, ...cell);
    await page.mouse.move(x, y);
    if (i === 0) await page.mouse.down();
  }
  await meanwhile();
  await page.mouse.up();
}

export async function picture(page) {
  await frame(page);
  return page.$eval("canvas", (canvas) => canvas.toDataURL());
}
