// esbuild rewrites new syntax for the oldest supported browsers, and tsc refuses newer library methods.
// Neither knows which selectors, units and DOM methods those browsers lack, so this test does.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

function linesMatching(folder, ending, pattern) {
  const root = new URL(folder, import.meta.url);
  const files = readdirSync(root, { recursive: true }).filter((file) => file.endsWith(ending));
  assert.ok(files.length > 0);
  return files.flatMap((file) =>
    readFileSync(new URL(file, root), "utf8")
      .split("\n")
      .filter((line) => pattern.test(line))
      .map((line) => `${file}: ${line.trim()}`),
  );
}

test("the styles use nothing that a supported browser lacks", () => {
  const tooNew = /:has\(|light-dark\(|color-mix\(|:nth-\S+\(.* of |\dlh\b|subgrid|@container|@scope|popover/;
  assert.deepEqual(linesMatching("../css/", ".css", tooNew), []);
});

test("the scripts use nothing that a supported browser lacks", () => {
  const tooNew =
    /\.aria[A-Z]|checkVisibility|Popover|AbortSignal\.|requestSubmit|userActivation\.|wakeLock\.|\(\?<[=!]/;
  assert.deepEqual(linesMatching("../js/", ".js", tooNew), []);
});

test("the markup uses nothing that a supported browser lacks", () => {
  assert.deepEqual(linesMatching("../../views/", ".templ", /\bpopover|\binert\b|\bcommandfor\b/), []);
});
