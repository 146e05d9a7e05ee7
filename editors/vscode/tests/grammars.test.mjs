// Runs the grammars in VS Code's own tokeniser.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";

const require = createRequire(import.meta.url);
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");
const { contributes } = require("../package.json");

await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  loadGrammar: async (scope) =>
    require(`../${contributes.grammars.find((each) => each.scopeName === scope).path}`),
});

/** Each line's tokens, and whether it ends with nothing left open. */
async function tokenise(language, text) {
  const { scopeName } = contributes.grammars.find((each) => each.language === language);
  const grammar = await registry.loadGrammar(scopeName);
  let stack = textmate.INITIAL;
  return text.split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    return { line, tokens, closed: stack.depth === 1 };
  });
}

const scopeAt = ({ tokens }, column) =>
  tokens.find((token) => token.endIndex > column).scopes.at(-1);

/** `expected` pairs pieces of the text, in order, with how their scopes start. */
async function check(language, text, expected) {
  const lines = await tokenise(language, text);
  const scopes = lines.flatMap((each) => [
    ...each.line.split("").map((_, column) => scopeAt(each, column)),
    "",
  ]);
  let at = 0;
  for (const [piece, scope] of expected) {
    at = text.indexOf(piece, at);
    assert.ok(scopes[at].startsWith(scope), `${piece} is ${scopes[at]}, not ${scope}`);
    at += piece.length;
  }
}

function examples(extension) {
  const folders = ["examples/", "cosmos/"].map(
    (name) => new URL(`../../../${name}`, import.meta.url),
  );
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => new URL(name, folder)),
  );
  const found = files.filter((file) => extension.test(file.pathname));
  assert.ok(found.length > 0);
  return found.map((file) => [file.pathname, readFileSync(file, "utf8")]);
}

test("prose, vocabulary and code are told apart", () =>
  check(
    "arcturus",
    `thing año of door in hall // if "x
    words if, >old, "a b",
        to
    desc "If \\"in\\" // \${the noun.name} \${f("}")} is
        to \${x"
    on take, drop when turns > 2
        show(año)`,
    [
      ["thing", "storage.type"],
      ["año", "entity.name.type"],
      ["door", "entity.other.inherited-class"],
      ["if", "comment"],
      ["if", "string.unquoted"],
      [">", "keyword.operator"],
      ["to", "string.unquoted"],
      ["desc", "support.type"],
      ['\\"', "constant.character.escape"],
      ["//", "string.quoted"],
      ["the", "keyword.other.article"],
      ["noun", "variable.language"],
      ["name", "variable.other.property"],
      ["}", "punctuation"],
      ["}", "string.quoted"],
      ["is", "string.quoted"],
      ["to", "string.quoted"],
      ["on", "keyword.control"],
      ["drop", "entity.name.function.action"],
      ["2", "constant.numeric"],
      ["show", "entity.name.function"],
      ["año", "source"],
    ],
  ));

test("each declaration of our stories and our library is marked", async () => {
  for (const [name, text] of examples(/\.(storyarc|granule|prelude)$/)) {
    const lines = await tokenise("arcturus", text);
    assert.ok(lines.at(-1).closed, name);
    lines.forEach((each, index) => {
      const place = `${name}:${index + 1}`;
      assert.ok(!each.tokens.some((token) => token.scopes.at(-1).startsWith("invalid")), place);
      if (/^(room|thing|kind|block|verb|global|on) /.test(each.line)) {
        assert.match(scopeAt(each, 0), /^(storage|keyword)/, place);
      }
    });
  }
});

test("each line of our walks has the scope of its mark", async () => {
  const scopes = { ">": "keyword.control", "!": "keyword.operator", "=": "keyword.operator" };
  for (const [name, text] of examples(/\.walk$/)) {
    for (const each of (await tokenise("walk", text)).filter(({ line }) => line)) {
      const scope = each.line[0] === "#" ? "comment" : (scopes[each.line[0]] ?? "string");
      assert.ok(scopeAt(each, 0).startsWith(scope), `${name}: ${each.line}`);
    }
  }
});

test("a ZIL comment is one whole form", () =>
  check("zil", '<ROUTINE V-GO (N) ;<TELL "a > b" <F !\\>>> <COND (,LIT? <+ .N 12>) (T "x|y")>>', [
    ["ROUTINE", "storage.type"],
    ["V-GO", "entity.name.function"],
    ["b", "comment"],
    ["F", "comment"],
    ["COND", "keyword.control"],
    [",LIT?", "variable.other.global"],
    [".N", "variable.other.local"],
    ["12", "constant.numeric"],
    ["T", "constant.language"],
    ["x", "string.quoted"],
  ]));

test("each definition of our ZIL is marked", async () => {
  for (const [name, text] of examples(/\.zil$/)) {
    const lines = await tokenise("zil", text);
    assert.ok(lines.at(-1).closed, name);
    for (const each of lines.filter(({ line }) => /^<(ROUTINE|OBJECT|ROOM|GLOBAL) /.test(line))) {
      assert.equal(scopeAt(each, 1), "storage.type.zil", `${name}: ${each.line}`);
    }
  }
});
