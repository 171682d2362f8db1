/** Makes the manual's picture of the page: node web/tests/picture.js */
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import * as t from "./support.js";

test("the manual's picture", async () => {
  const race = "search=astar&search=dijkstra&search=greedy";
  const page = await t.open(race, { viewport: { width: 1280, height: 720 } });
  await page.screenshot({
    path: fileURLToPath(new URL("../../docs/playground.png", import.meta.url)),
  });
});
