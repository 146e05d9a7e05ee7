// Builds pages with arcc and plays them in Chromium, as a reader would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PHONE = {
  viewport: { width: 375, height: 667 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

export const folder = mkdtempSync(join(tmpdir(), "arcc web "));
const onPath = process.env.PATH.split(delimiter).map((place) => join(place, "chromium"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) ?? "chromium",
});
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function run(command, args, input = "") {
  const program = join(process.env.ARCC_BIN ?? join(ROOT, "target/debug"), command);
  return execFileSync(program, args, { cwd: folder, input, encoding: "utf8" });
}

export function build(story, name) {
  run("arcc", ["build", story, "--seed", "1", "-o", `${name}.html`]);
  return pathToFileURL(join(folder, `${name}.html`)).href;
}

/** A new reader. The test fails if the page throws or makes a request. */
export async function open(test, url, { before, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(15_000);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    if (!request.isNavigationRequest()) faults.push(`a request for ${request.url()}`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  if (before) await page.addInitScript(before);
  await visit(page, url);
  return page;
}

export async function visit(page, url = page.url()) {
  await page.goto(url);
  await page.waitForSelector("#input:focus", { state: "attached" });
}

/** Gives what the story prints for a line, or for a key if it wants one. */
export async function type(page, line) {
  const wantsKey = await page.evaluate(() => {
    for (const old of document.querySelectorAll("#lines > *")) old.wasRead = true;
    document.querySelector("#scroller").scrollTop = 1e9;
    return !document.querySelector("#keypad").hidden;
  });
  await page.waitForSelector("#more", { state: "hidden" });
  if (line) await (wantsKey ? page.keyboard.type(line[0]) : page.keyboard.insertText(line));
  if (!wantsKey || !line) await page.keyboard.press("Enter");
  return page.evaluate(() => {
    const fresh = [...document.querySelectorAll("#lines > *, #tail")].filter((at) => !at.wasRead);
    return fresh.map((element) => element.textContent).join("\n");
  });
}

export const shown = (page, part = "#story") => page.locator(part).innerText();

export const sees = (page, text, part = "#story") =>
  page.locator(part).filter({ hasText: text }).waitFor({ state: "attached" });

export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function importSave(page, path) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#import")]);
  await chooser.setFiles(path);
}

/** Each typed line of a walk, with the texts that its reply must hold. */
export function readWalk(path) {
  const steps = [{ checks: [] }];
  for (const line of readFileSync(path, "utf8").split(/\r?\n/)) {
    if (/^>( |$)/.test(line)) steps.push({ typed: line.slice(2), checks: [] });
    else if (/^[^#!=]/.test(line)) steps.at(-1).checks.push(line);
  }
  return steps.slice(1);
}

export async function follow(page, steps) {
  const squeezed = (text) => text.replace(/\s+/g, " ").trim();
  for (const { typed, checks } of steps) {
    const reply = squeezed((await type(page, typed)) + (await shown(page, "#upper")));
    for (const check of checks) assert.ok(reply.includes(squeezed(check)), `${check}\n${reply}`);
  }
}
