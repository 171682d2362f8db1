/** The packed package, installed outside the checkout, in each place where it is meant to run. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { build, createServer, preview } from "vite";
import { FOLDER, ROOT, which } from "./program.js";

const BUILT = join(ROOT, "build-web");
const TARBALL = join(BUILT, readdirSync(BUILT).find((name) => name.endsWith(".tgz")) ?? "");

/** @type {(command: string, ...words: string[]) => string} */
const run = (command, ...words) => execFileSync(command, words, { cwd: FOLDER, encoding: "utf8" });

/** @type {(name: string, text: string) => void} */
const write = (name, text) => writeFileSync(join(FOLDER, name), text);

/** @type {(from: string) => string} */
const planning = (from) => `import { Grid } from "${from}";
  const cost = new Grid([[1, 0, 1], [1, 1, 1]]).find([0, 0], [2, 0]).cost;`;

/** Writes a page that plans, and has a worker plan too.
 * @param {string} from */
function writeSite(from) {
  write("index.html", `<!doctype html><script type="module" src="./main.js"></script>`);
  write("worker.js", `${planning(from)} postMessage(cost);`);
  write(
    "main.js",
    `${planning(from)}
    new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = (event) =>
      (document.title = "page " + cost + ", worker " + event.data);`,
  );
}

/** @param {import("vite").PreviewServer | import("vite").ViteDevServer} server */
async function assertPlans(server) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? which("chromium"),
  });
  try {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls?.local[0] ?? "");
    await page.waitForFunction(() => document.title !== "");
    assert.equal(await page.title(), "page 4, worker 4");
  } finally {
    await browser.close();
    await server.close();
  }
}

write("package.json", `{ "type": "module" }`);
run("npm", "install", "--offline", "--no-audit", "--no-fund", TARBALL);

test("it is small, and brings nothing else", () => {
  assert.ok(statSync(TARBALL).size < 300_000);
  const manifest = readFileSync(join(FOLDER, "node_modules/astar-grid/package.json"), "utf8");
  assert.doesNotMatch(manifest, /dependencies|"scripts"|0\.0\.0/i);
});

test("the manual's example has exact types, and runs in Node", () => {
  const manual = readFileSync(join(FOLDER, "node_modules/astar-grid/README.md"), "utf8");
  const examples = [...manual.matchAll(/```js\n(.*?)```/gs)].map((match) => match[1]).join("");
  write(
    "example.ts",
    `${examples}
    // @ts-expect-error
    const wrong = () => grid.find([0, 0], [1, 1], { algorithm: "best" });
    console.log(route.cost);`,
  );
  run(join(ROOT, "web/node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "example.ts");
  assert.equal(run("node", "example.js"), "4\n");
});

test("it runs in a page and a worker, as plain files", async () => {
  writeSite("./node_modules/astar-grid/index.js");
  await assertPlans(await preview({ root: ROOT, logLevel: "error", build: { outDir: FOLDER } }));
});

test("it runs in a page and a worker through Vite, both served and built", async () => {
  writeSite("astar-grid");
  const site = /** @type {const} */ ({ root: FOLDER, logLevel: "error" });
  await assertPlans(await (await createServer(site)).listen());
  await build(site);
  await assertPlans(await preview(site));
});
