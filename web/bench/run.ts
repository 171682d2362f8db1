/** Times the package's A* and that of PathFinding.js, in one Chromium, on Moving AI maps.
 *
 *     npm --prefix web run bench -- MAP...
 *
 * Each MAP needs its scenario beside it, as MAP.scen. Run scripts/web first. */
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { chromium } from "playwright-core";
import type { Query } from "./in-page";

declare const bench: typeof import("./in-page");

const QUERY_COUNT = 20;

/** Queries at even steps through a scenario, which is sorted by length. */
function queriesOf(scenario: string): Query[] {
  const lines = readFileSync(scenario, "utf8").trim().split("\n").slice(1);
  return Array.from({ length: QUERY_COUNT }, (_, i) => {
    const line = lines[Math.floor(((i + 0.5) * lines.length) / QUERY_COUNT)];
    return line.trim().split(/\s+/).slice(-5, -1).map(Number) as Query;
  });
}

const maps = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD ?? ".", path));
if (maps.length === 0) throw new Error("name some Moving AI maps");
const bundle = await build({
  entryPoints: ["bench/in-page.ts"],
  bundle: true,
  write: false,
  globalName: "bench",
});
const executablePath =
  process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim();
const browser = await chromium.launch({ executablePath });
console.log("| map | astar, ms | PathFinding.js, ms | ratio |\n|---|--:|--:|--:|");
let product = 1;
for (const map of maps) {
  const page = await browser.newPage();
  await page.addScriptTag({ content: bundle.outputFiles[0].text });
  const job = { text: readFileSync(map, "utf8"), queries: queriesOf(`${map}.scen`) };
  const { ours, theirs } = await page.evaluate(
    ({ text, queries }) => bench.compare(text, queries),
    job,
  );
  await page.close();
  product *= theirs / ours;
  console.log(
    `| ${basename(map)} | ${ours.toPrecision(3)} | ${theirs.toPrecision(3)} | ${(theirs / ours).toFixed(1)} |`,
  );
}
console.log(`| geometric mean | | | ${(product ** (1 / maps.length)).toFixed(1)} |`);
await browser.close();
