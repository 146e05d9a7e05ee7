// The illustrated example, played by its walk.

import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as web from "./browser.js";

const EXAMPLE = join(web.ROOT, "examples/last-castle");
const walk = web.readWalk(join(EXAMPLE, "last-castle.walk"));
const [first, second] = [walk.slice(0, walk.length >> 1), walk.slice(walk.length >> 1)];
const typed = (steps) => steps.map((step) => `${step.typed}\n`).join("");
const url = web.build(EXAMPLE, "castle");
web.run("arcc", ["build", EXAMPLE, "-o", "castle.zblorb"]);

/** Which master the band shows, dot for dot, or 0 for none. */
const bandShows = (page, masters) =>
  page.evaluate(async (masters) => {
    const band = document.querySelector("#band");
    const dots = (picture) => {
      const context = new OffscreenCanvas(band.width, band.height).getContext("2d");
      context.imageSmoothingEnabled = false;
      context.drawImage(picture, 0, 0, band.width, band.height);
      return context.getImageData(0, 0, band.width, band.height).data;
    };
    const decode = (bytes) => createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const pictures = await Promise.all(masters.map(decode));
    const own = dots(band);
    return 1 + pictures.findIndex((one) => dots(one).every((gun, at) => gun === own[at]));
  }, masters);

test("it is won, with its pictures and a reload on the way", async (t) => {
  const page = await web.open(t, url);
  const masters = [1, 2, 3, 4].map((id) => [...readFileSync(join(EXAMPLE, `art/${id}.png`))]);
  const seen = new Set();
  for (const step of walk) {
    await web.follow(page, [step]);
    seen.add(await bandShows(page, masters));
    if (step !== first.at(-1)) continue;
    const screen = async () => [await web.shown(page, "#screen"), await bandShows(page, masters)];
    const before = await screen();
    await web.visit(page);
    assert.deepEqual(await screen(), before);
  }
  seen.delete(0);
  assert.deepEqual([...seen].sort(), [1, 2, 3, 4]);
  const { bytes } = await web.downloaded(page, () => page.click("#get-transcript"));
  for (const step of walk) assert.ok(bytes.toString().includes(step.typed), step.typed);
});

test("a save from actaea goes on in the page, and one from the page in actaea", async (t) => {
  web.run("actaea", ["castle.zblorb", "--seed", "1"], `${typed(first)}save\nhalf.qzl\n`);
  const page = await web.open(t, url);
  await web.type(page, "restore");
  await web.importSave(page, join(web.folder, "half.qzl"));
  await page.waitForSelector("#input:focus");
  await web.follow(page, second.slice(0, -1));

  await web.type(page, "save");
  await page.keyboard.type("Nearly\n");
  await page.click("#open-saves");
  const row = page.getByRole("listitem", { name: "Nearly" });
  const save = await web.downloaded(page, () => row.getByText("Download").click());
  assert.equal(save.name, "Nearly.qzl");
  writeFileSync(join(web.folder, "nearly.qzl"), save.bytes);
  const commands = `restore\nnearly.qzl\n${typed(second.slice(-1))}`;
  const end = web.run("actaea", ["castle.zblorb", "--width", "255"], commands);
  assert.ok(end.includes(walk.at(-1).checks.at(-1)), end);
});

test("the page is at most 330 KB beyond its story and pictures", () => {
  const size = (name) => statSync(join(web.folder, name)).size;
  assert.ok(size("castle.html") - size("castle.zblorb") <= 330_000);
});
