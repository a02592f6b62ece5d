import assert from "node:assert/strict";
import { test } from "node:test";
import { placesOf } from "../js/shared/roomstate.js";

const players = [
  { id: "ann", left: 40, time: 900, status: "playing" },
  { id: "bob", left: 40, time: 500, status: "playing" },
  { id: "cat", left: 44, time: 100, status: "playing" },
  { id: "dan", left: 48, time: 0, status: "waiting" },
];

test("equal counts share a live place in a relaxed race, and time parts them in any other", () => {
  assert.deepEqual(Object.fromEntries(placesOf({ players, relaxed: true })), { ann: 1, bob: 1, cat: 3 });
  assert.deepEqual(Object.fromEntries(placesOf({ players, relaxed: false })), { bob: 1, ann: 2, cat: 3 });
});
