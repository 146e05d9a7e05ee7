// Saved games, and a browser that will not keep them.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as web from "./browser.js";

const PROBE = join(web.ROOT, "web/tests/probe.zil");
const url = web.build(PROBE, "probe");

test("saves have names, outlast a reload, and are replaced or deleted only on a second word", async (t) => {
  const page = await web.open(t, url);
  await page.keyboard.type("count\nsave\n<i>one\ncount\nsave\n<i>one\n");
  await web.sees(page, "has that name already", "#saves");
  await page.keyboard.press("Escape");
  await web.sees(page, "Save gave 0 at 2");
  await web.visit(page);
  await page.keyboard.type("restore\n\n");
  await web.sees(page, "Save gave 2 at 1");
  await page.keyboard.type("count\ncount\nsave\n<i>one\n\nquit\n");

  await page.click("#open-saves");
  await page.getByText("<i>one").click();
  await web.sees(page, "Save gave 2 at 3");
  await page.click("#open-saves");
  await page.getByText("Delete").click();
  assert.equal(await page.locator("#save-list li").count(), 1);
  await page.getByText("Really delete?").click();
  assert.equal(await page.locator("#save-list li").count(), 0);
});

test("another story has saves and a place of its own, and refuses a wrong file", async (t) => {
  writeFileSync(join(web.folder, "other.zil"), readFileSync(PROBE, "utf8").replace("Line", "Row"));
  const page = await web.open(t, url);
  await page.keyboard.type("count\nsave\n\n");
  await page.click("#open-saves");
  const { bytes } = await web.downloaded(page, () => page.click("#save-list >> text=Download"));

  await web.visit(page, web.build("other.zil", "other"));
  await web.type(page, "restore");
  assert.equal(await page.locator("#save-list li").count(), 0);
  for (const [buffer, message] of [
    [bytes, "another story"],
    [bytes.subarray(0, 30), "damaged"],
    [Buffer.from("a letter"), "not a saved game"],
  ]) {
    await web.importSave(page, { name: "a.qzl", mimeType: "text/plain", buffer });
    await web.sees(page, message, "#saves-message");
  }
  await page.click("#saves-close");
  assert.match(await web.type(page, "count"), /Count 1/);
  await web.visit(page, url);
  assert.match(await web.type(page, "count"), /Count 2/);
});

test("a new release of a story starts afresh and says so", async (t) => {
  const release = (name) => {
    const game = "game\n    UUID 0b7e41c2-55aa-4d10-8c3e-9f2a6d7b1e04\n";
    writeFileSync(join(web.folder, "a.storyarc"), `${game}room hall\n    name "${name}"\n`);
    return web.build("a.storyarc", "a");
  };
  const page = await web.open(t, release("Hall"));
  await web.type(page, "look");
  await web.visit(page, release("Lobby"));
  await web.sees(page, "The story has changed", "#notice");
  assert.doesNotMatch(await web.shown(page), /Hall/);
});

const STORES = {
  full() {
    for (let size = 1 << 22, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(key, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  },
  blocked() {
    const refuse = () => {
      throw new DOMException("denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get: refuse });
  },
};

for (const [state, before] of Object.entries(STORES)) {
  test(`a ${state} store gives a message and a download`, async (t) => {
    const page = await web.open(t, url, { before: `(function ${before})()` });
    await web.type(page, "count");
    await web.sees(page, "a reload will lose your place", "#notice");
    const save = await web.downloaded(page, () => page.keyboard.type("save\nMine\n"));
    await web.sees(page, "your game was downloaded", "#notice");
    assert.equal(save.name, "Mine.qzl");
    await web.visit(page);
    await page.click("#open-saves");
    await web.importSave(page, { name: save.name, mimeType: "text/plain", buffer: save.bytes });
    await web.sees(page, "Save gave 2 at 1");
  });
}
