// Times each turn of a walk in the page: from Enter until the reply is laid out and scrolled.
//
//     npm run bench -- STORY WALK

import { resolve } from "node:path";
import { test } from "node:test";
import * as web from "./browser.js";

const [story, walk] = process.argv.slice(2).map((path) => resolve(process.env.INIT_CWD, path));

test("milliseconds for a turn", async (t) => {
  const page = await web.open(t, web.build(story, "bench"));
  await page.evaluate(() => {
    window.times = [];
    let start;
    addEventListener("keydown", () => (start = performance.now()), { capture: true });
    addEventListener("keydown", () => window.times.push(performance.now() - start));
  });
  await web.follow(page, web.readWalk(walk));
  const times = (await page.evaluate(() => window.times)).sort((a, b) => a - b);
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  const figures = { mean, median: times[times.length >> 1], worst: times.at(-1) };
  const text = Object.entries(figures).map(([name, time]) => `${name} ${time.toFixed(1)}`);
  t.diagnostic(`${times.length} turns: ${text.join(", ")}`);
});
