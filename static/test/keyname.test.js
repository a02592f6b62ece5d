import assert from "node:assert/strict";
import { test } from "node:test";
import { keyName } from "../js/room/keyname.js";

const named = (...presses) => presses.map(([key, code]) => keyName({ key, code }));

test("a letter of another script goes by its place", () => {
  assert.deepEqual(named(["в", "KeyD"], ["Г", "KeyU"], ["δ", "KeyD"], ["ी", "KeyR"]), ["d", "u", "d", "r"]);
});

test("a Latin layout goes by its letters and signs", () => {
  assert.deepEqual(named(["d", "KeyH"], ["ü", "KeyU"], ["?", "KeyM"], ["é", "Digit2"]), ["d", "ü", "?", "2"]);
});
