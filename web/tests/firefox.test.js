/** The page in Firefox. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { planned, ROOT, which } from "./program.js";

test("Firefox plans, keeps quick clicks over a reload, and pauses on Space", async (context) => {
  const executablePath = process.env.FIREFOX ?? which("firefox-esr");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  context.after(() => browser.close());
  const page = await browser.newPage();
  /** @type {unknown[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  await page.setViewport({ width: 1280, height: 800 });
  await page.goto(`${pathToFileURL(join(ROOT, "build-web/astar.html")).href}#map=empty&size=50x9`);
  /** @type {(selector: string) => Promise<string>} */
  const textOf = async (selector) => {
    await page.waitForSelector("#results[aria-busy=false]");
    return page.$eval(selector, (element) => element.textContent);
  };

  await textOf("#command");
  const box = await (await page.$("canvas"))?.boundingBox();
  assert.ok(box);
  const cell = Math.floor((box.width - 16) / 50);
  for (let i = -21; i < 21; i++) {
    await page.mouse.click(box.x + box.width / 2 + (i + 0.5) * cell, box.y + box.height / 2);
  }
  await page.reload();
  const command = await textOf("#command");
  assert.equal(command.match(/#/g)?.length, 42);
  assert.equal(await textOf("td.expanded"), `${planned(command).expanded}`);

  await page.select("#speed", "0.05");
  await page.click("#field");
  await page.keyboard.press(" ");
  await page.waitForSelector("#play[title=Pause]");
  assert.equal(await page.$eval("#field", (button) => button.ariaPressed), "true");
  assert.deepEqual(faults, []);
});
