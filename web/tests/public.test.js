// The public test stories. `.ci/setup/web` fetches them; ARCC_STORIES may name another folder.

import assert from "node:assert/strict";
import { resolve } from "node:path";
import { test } from "node:test";
import * as web from "./browser.js";

const stories = process.env.ARCC_STORIES ?? resolve(web.ROOT, "target/rigs/web");
const open = (t, name) => web.open(t, web.build(resolve(stories, `${name}.z5`), name));

test("CZECH", async (t) => {
  const page = await open(t, "czech");
  await web.sees(page, /Passed: 406, Failed: 0/);
});

test("Praxix", async (t) => {
  const page = await open(t, "praxix");
  await web.type(page, "all");
  await web.sees(page, "All tests passed.");
});

test("TerpEtude", async (t) => {
  const page = await open(t, "etude");
  const header = await web.type(page, "3");
  for (const claim of ["colored", "emphasized", "italic", "fixed-width", "timed"]) {
    assert.match(header, new RegExp(`claims that ${claim} .* IS available`));
  }
  assert.match(await web.type(page, "6"), /appears to behave according to spec/);
  assert.match(await web.type(page, "7"), /a-umlaut:ä.*inverse-\?:¿/s);
  await web.type(page, ".");

  await web.type(page, "8");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.insertText("é");
  await web.sees(page, /code=129: cursor up.*code=170/s);
  await web.type(page, ".");

  await web.type(page, "10");
  await web.type(page, " ");
  await web.sees(page, /\*\s*\*/, "#entry");
  await web.type(page, " ");
  await web.sees(page, /with no arguments. This aspect .* appears to behave according to spec/);
  await web.type(page, ".");

  await web.type(page, "11");
  await web.type(page, " ");
  await page.keyboard.type("still here");
  await web.sees(page, "[Every three seconds");
  assert.match(await web.type(page, ""), /You just typed "still here"/);
  await web.type(page, ".");

  await web.type(page, "12");
  assert.equal(await page.inputValue("#input"), "Given");
  assert.match(await web.type(page, " more"), /Given more\n+You just typed "given more"/);

  await web.type(page, "13");
  await web.type(page, " ");
  await web.type(page, " ");
  await web.sees(page, /it supports multiple "undo". This aspect .* according to spec/);
});
