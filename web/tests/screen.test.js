// Text, windows, input and paging.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as web from "./browser.js";

const url = web.build(join(web.ROOT, "web/tests/probe.zil"), "probe");

const styleOf = (page, text) =>
  page.getByText(text, { exact: true }).evaluate((run) => {
    const { fontWeight, fontStyle, fontFamily, color, backgroundColor } = getComputedStyle(run);
    return { fontWeight, fontStyle, fontFamily, color, backgroundColor };
  });

/** The numbers of the probe's lines that are wholly in view. */
const linesInView = (page) =>
  page.evaluate(() => {
    const { top } = document.querySelector("#scroller").getBoundingClientRect();
    const bottom = document.querySelector("#entry").getBoundingClientRect().top;
    const isInView = (box) => box.top >= top - 1 && box.bottom <= bottom + 1;
    const lines = [...document.querySelectorAll("#lines > *")];
    return lines
      .filter((line) => /^Line/.test(line.textContent) && isInView(line.getBoundingClientRect()))
      .map((line) => Number(line.textContent.slice(5)));
  });

test("a title and a story's text stay text, and a cover gives way to the first key", async (t) => {
  const title = `</script><b> "&amp; {blorb} <!--`;
  mkdirSync(join(web.folder, "odd"));
  const source = `game\n    title "${title.replace('"', '\\"')}"\nroom hall\n    name "<i>Hall"\n`;
  writeFileSync(join(web.folder, "odd/odd.storyarc"), source);
  copyFileSync(join(web.ROOT, "docs/images/c64.png"), join(web.folder, "odd/cover.png"));
  const page = await web.open(t, web.build("odd", "odd"));
  assert.equal(await page.title(), title);
  assert.equal(await web.shown(page, "h1"), title);
  assert.equal(await web.shown(page, "#cover .title"), title);
  assert.ok(await page.getByAltText(title).evaluate((cover) => cover.naturalWidth > 0));
  assert.match(await page.getAttribute("link[rel=icon]", "href"), /^data:image\/png/);
  await page.keyboard.type("look\n");
  assert.ok(await page.isHidden("#cover"));
  assert.match(await web.shown(page), />look\n+<i>Hall/);
  assert.equal(await page.locator("b, i").count(), 0);
  await web.visit(page, url);
  assert.match(await web.shown(page), /^<b id='injected'>Probe<\/b><\/script>/);
});

test("styles and colours show, and ink stays readable in both themes", async (t) => {
  const page = await web.open(t, url, { colorScheme: "light" });
  await web.type(page, "fonts");
  assert.equal((await styleOf(page, "bold")).fontWeight, "700");
  assert.equal((await styleOf(page, "italic")).fontStyle, "italic");
  assert.match((await styleOf(page, "italic")).fontFamily, /serif$/);
  assert.match((await styleOf(page, "fixed")).fontFamily, /monospace$/);
  const { color, backgroundColor } = await styleOf(page, "red on white");
  assert.deepEqual([color, backgroundColor], ["rgb(238, 0, 0)", "rgb(255, 255, 255)"]);
  const yellow = async () => (await styleOf(page, "yellow")).color;
  assert.equal(await yellow(), "rgb(110, 110, 0)");
  await page.emulateMedia({ colorScheme: "dark" });
  await page.waitForSelector("[data-theme=dark]", { state: "attached" });
  assert.equal(await yellow(), "rgb(238, 238, 0)");
  await page.click("#switch-theme");
  await web.type(page, "paint");
  await web.visit(page);
  assert.equal(await page.getAttribute("html", "data-theme"), "light");
  const paper = await page.$eval("#screen", (screen) => getComputedStyle(screen).backgroundColor);
  assert.equal(paper, "rgb(0, 106, 180)");
  assert.match(await web.shown(page), /^Painted/);
});

test("the upper window fits any width, and a quote box outlasts it", async (t) => {
  const page = await web.open(t, url);
  const wide = await web.shown(page, "#upper");
  await page.setViewportSize({ width: 320, height: 500 });
  await web.type(page, "box");
  assert.match(wide, /Width [678]\d/);
  assert.equal(await page.textContent("#grid"), " Width 40".padEnd(40));
  const overflow = (row) => row.scrollWidth - row.clientWidth;
  assert.equal(await page.$eval("#grid .cells", overflow), 0);
  assert.match(await web.shown(page, "#lines .cells"), /An epigraph/);
});

test("a long reply is shown from its top, and no line is passed over", async (t) => {
  const page = await web.open(t, url);
  await page.keyboard.type("long\n");
  const first = await linesInView(page);
  await web.visit(page);
  assert.deepEqual(await linesInView(page), first);
  const seen = new Set(await linesInView(page));
  assert.ok(seen.has(1) && !seen.has(90));
  // A reader who types on without reading must not lose the place either.
  await page.keyboard.type("count\n");
  for (let turns = 0; turns < 9 && (await page.isVisible("#more")); turns++) {
    for (const line of await linesInView(page)) seen.add(line);
    await page.keyboard.press("Space");
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  for (const line of await linesInView(page)) seen.add(line);
  assert.equal(seen.size, 90);
  assert.equal(await page.inputValue("#input"), "");
});

test("earlier commands come back, also after a reload", async (t) => {
  const page = await web.open(t, url);
  await page.keyboard.type("count one\ncount two\n");
  await web.visit(page);
  await page.keyboard.type("dra");
  const after = async (key) => {
    await page.keyboard.press(key);
    return page.inputValue("#input");
  };
  assert.equal(await after("ArrowUp"), "count two");
  assert.equal(await after("ArrowUp"), "count one");
  assert.equal(await after("ArrowUp"), "count one");
  await after("ArrowDown");
  assert.equal(await after("ArrowDown"), "dra");
});

test("single keys come from a keyboard, a phone's keyboard and the keypad", async (t) => {
  const page = await web.open(t, url, web.PHONE);
  for (const [press, code] of [
    [() => page.keyboard.press("ArrowLeft"), 131],
    [() => page.keyboard.press("Shift+Q"), 81],
    [() => page.keyboard.insertText("ä"), 155],
    [() => page.tap("[data-key=ArrowDown]"), 130],
  ]) {
    await web.type(page, "key");
    await web.visit(page);
    await press();
    await web.sees(page, `Got ${code}`);
    assert.equal(await page.inputValue("#input:focus"), "");
  }
});

test("a timer prints while the line is kept, and can end the input", async (t) => {
  const page = await web.open(t, url);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.type("timed\nabc");
  await page.clock.runFor(450);
  assert.match(await web.shown(page), /Tick 2\s*$/);
  assert.equal(await page.inputValue("#input"), "abc");
  await page.clock.runFor(600);
  assert.match(await web.shown(page), /Tick 5\nabc\nEnded by 0/);
  assert.equal(await page.inputValue("#input"), "");
});

test("a screen reader gets a live log and a named input", async (t) => {
  const page = await web.open(t, url);
  await web.type(page, "key");
  const tree = await page.locator("body").ariaSnapshot();
  assert.match(tree, /region "Status": Width/);
  assert.match(tree, /log "Story":\n.*Key\?\n.*textbox "Press a key"/);
  assert.doesNotMatch(tree, /button$/m);
});

test("an end, a fault and an endless loop each leave a way to start over", async (t) => {
  const page = await web.open(t, url);
  await web.type(page, "divide");
  await web.sees(page, "division by zero");
  await page.click("#play-again");
  await web.type(page, "quit");
  await web.sees(page, "The story has ended.");
  await page.click("#play-again");
  await page.keyboard.type("endless\n");
  await page.click("#ask-over");
  await page.click("#over-yes");
  assert.match(await web.type(page, "count"), /Count 1/);
  assert.doesNotMatch(await web.shown(page), /Endless/);
});
