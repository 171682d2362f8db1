/** Files and links, good and bad. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as t from "./support.js";

/** @import { Page } from "playwright-core" */

/** Chooses a file of the program's folder, after writing it if there is `content`.
 * @param {Page} page @param {string} name @param {string | Buffer} [content] */
async function choose(page, name, content) {
  if (content !== undefined) writeFileSync(join(t.FOLDER, name), content);
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    t.press(page, "Open map"),
  ]);
  await chooser.setFiles(join(t.FOLDER, name));
}

/** @param {Page} page @param {string} name @param {string | Buffer} [content] */
async function openFile(page, name, content) {
  await choose(page, name, content);
  await t.shows(page, "#map", name);
}

/** @param {Page} page @param {string} type @param {number} width @param {number} height */
function pictureFile(page, type, width, height) {
  /** @type {(picture: { type: string, width: number, height: number }) => string} */
  const draw = ({ type, width, height }) => {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d");
    if (!context) throw new Error("the browser gave no canvas");
    context.fillStyle = "#ffe080";
    context.fillRect(0, 0, type === "png" ? 16 : width, height);
    context.fillStyle = "#003060";
    context.fillRect(8, 0, 8, height - 8);
    return canvas.toDataURL(`image/${type}`).split(",")[1];
  };
  return page.evaluate(draw, { type, width, height }).then((text) => Buffer.from(text, "base64"));
}

test("each kind of file reads as it does in the program, and saves again", async () => {
  const page = await t.open();
  const files = {
    "it's a map.txt": "\ufeffMy map\r\n..#..\r\nS.#.G\r\n..9..\r\n",
    "walls.csv": "0;1;0\n0;1;0\n0;0;0\n",
    "costs.csv": "costs\n1.5,0,2\n0.25,300,1\n",
    "game.map": "type octile\nheight 2\nwidth 4\nmap\n..@.\n.T..\n",
    rooms: "...\n.#.\n...\n",
    "grey.pgm": "P2 3 2 255\n255 0 255\n200 130 255\n",
    "floor.png": await pictureFile(page, "png", 32, 24),
    "floor.jpg": await pictureFile(page, "jpeg", 24, 16),
  };
  for (const [name, content] of Object.entries(files)) {
    await openFile(page, name, content);
    const [row] = await t.assertSameAsProgram(page);
    assert.equal(row.expanded, t.planned(`astar --map "./${name}" --ties goal`).expanded, name);
    const asCosts = (/** @type {string} */ path) =>
      t.shell(`astar map --map "${path}" --format csv`).output;
    assert.equal(asCosts(await t.download(page, "Save map")), asCosts(`./${name}`), name);
  }
});

test("a dropped file opens, and its name stays text", async () => {
  const page = await t.open();
  const name = "<b id=bold>a & b.txt";
  const drop = async (/** @type {string} */ text) => {
    const dataTransfer = await page.evaluateHandle(
      ([text, name]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      [text, name],
    );
    await page.dispatchEvent("canvas", "drop", { dataTransfer });
  };
  await drop("S.?\n..G\n");
  await t.shows(page, "#message", `Cannot open ${name}: line 1`);
  await drop("S..G\n");
  await t.shows(page, "#map", name);
  await page.waitForURL(/cells=/);
  await page.reload();
  await t.shows(page, "#map", name);
  assert.equal(await page.locator("#bold").count(), 0);
});

test("a bad file or link gets a message, and loses nothing", async () => {
  const page = await t.open();
  await t.drag(page, [
    [3, 1],
    [3, 4],
  ]);
  await page.waitForURL(/cells=/);
  const [address, command] = [page.url(), await page.textContent("#command")];
  const assertRefused = async (/** @type {string | RegExp} */ message) => {
    await t.shows(page, "#message", message);
    await page.waitForURL(address);
    assert.equal(await page.textContent("#command"), command);
    await t.press(page, "Close the message");
  };
  const png = await pictureFile(page, "png", 32, 24);
  /** @type {[string | Buffer, string | RegExp][]} */
  const files = [
    ["", "empty"],
    ["image: floor.pgm\nresolution: 0.05\norigin: [0, 0, 0]\n", "use the astar command"],
    ["...\n..\n", "line 2"],
    [png.subarray(0, 40), "damaged"],
    [await pictureFile(page, "png", 1500, 1500), "2,000,000 cells"],
    [`${".".repeat(1500)}\n`.repeat(1500), "2,000,000 cells"],
    ["type octile\nheight 16000\nwidth 16000\nmap\n", /2,000,000 cells|line/],
    [Buffer.alloc(32_000_001, "."), "32 MB"],
  ];
  for (const [content, message] of files) {
    await choose(page, "bad", content);
    await assertRefused(message);
  }
  for (const [fragment, message] of [
    ["nonsense", "no part of a scene"],
    ["map=constructor", "must be one of"],
    ["size=5000", "too large"],
    ["size=0", "at least 1"],
    ["from=20,0", "from 0,0 to 19,19"],
    ["search=astar,default,0.5", "weight"],
    ["search=bfs&".repeat(5), "more than four"],
    [address.split("#")[1].slice(0, -6), "cut short"],
    [address.split("#")[1].replace("20x20", "5x5"), "damaged"],
  ]) {
    await t.goTo(page, fragment);
    await assertRefused(message);
  }
  const fresh = await t.open("seed=x");
  await t.shows(fresh, "#message", "Cannot open this link");
  await t.assertSameAsProgram(fresh);
});

test("a matrix of costs without a heading opens on request", async () => {
  const page = await t.open();
  await choose(page, "plain.csv", "1,5,1\n1,0,2\n");
  await t.shows(page, "#message-text", /neither 0 \(free\) nor 1 \(wall\)\.$/);
  await t.press(page, "Read as costs");
  await t.shows(page, "#map", "plain.csv");
  assert.equal((await t.assertSameAsProgram(page))[0].cost, 8);
});

test("a link and a reload keep the whole scene", async () => {
  const page = await t.open("map=maze&size=21x15&seed=4&search=astar,zero,2,last&search=bfs");
  await t.drag(page, [
    [1, 1],
    [9, 1],
  ]);
  await t.choose(page, "Neighbours", "hex");
  await t.press(page, "Field");
  await t.press(page, "Zoom in");
  await page.fill("#scrubber", "7");
  const look = async (/** @type {Page} */ shown) => [
    await t.results(shown),
    await t.picture(shown),
    await shown.textContent("#step"),
    await t.copied(shown, "Copy command"),
  ];
  const before = await look(page);
  assert.equal(before[3], await page.textContent("#command"));
  const link = await t.copied(page, "Copy link");
  await page.waitForURL(link);
  assert.deepEqual(await look(await t.open(link.split("#")[1])), before);
  await page.reload();
  assert.deepEqual(await look(page), before);
});

test("a saved picture is a PNG that is wider for a race", async () => {
  const page = await t.open();
  const width = async () => {
    const png = readFileSync(await t.download(page, "Save picture"));
    assert.equal(png.toString("latin1", 1, 4), "PNG");
    return png.readUInt32BE(16);
  };
  const single = await width();
  await t.press(page, "Add a search to race");
  assert.ok((await width()) > 1.5 * single);
});

test("a map of 1024 by 1024 is searched in slices, and then plays, pans and shares", async () => {
  t.shell("astar map --map random --density 0.2 --size 1024 --format movingai > large.map");
  const page = await t.open("search=dijkstra");
  const counts = await page.locator("td.expanded").evaluateHandle((cell) => {
    const shown = new Set();
    new MutationObserver(() => shown.add(cell.textContent)).observe(cell, { childList: true });
    return shown;
  });
  await openFile(page, "large.map");
  const [{ expanded }] = await t.assertSameAsProgram(page);
  assert.ok(expanded > 800_000);
  assert.ok(await counts.evaluate(({ size }) => size > 1), "no frame was shown meanwhile");

  await t.press(page, "Play");
  await t.press(page, "Zoom in");
  await page.locator("canvas").press("Shift+ArrowRight");
  await t.press(page, "Pause");
  assert.ok(Number(await page.inputValue("#scrubber")) > 0);
  await page.waitForURL(/step=.*view=.*cells=/);
  await page.reload();
  assert.equal((await t.results(page))[0].expanded, expanded);

  // The link has the map but not its file, so the command reads a saved copy.
  assert.ok(await page.isVisible("#command-note"));
  await t.download(page, "Save map");
  await t.assertSameAsProgram(page);
});
