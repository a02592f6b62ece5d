import assert from "node:assert/strict";
import { test } from "node:test";
import { startLabel } from "../js/room/headlines.js";

const label = (may, more) =>
  startLabel({ mode: "race", phase: "finished", you: "ann", host: "ann", players: [{ id: "ann" }], may, ...more });

test("the main button offers what the server allows, whoever the host is", () => {
  assert.equal(label([]), "");
  assert.equal(label(["start"], { host: "bob" }), "Rematch");
  assert.equal(label(["ready"]), "Ready for a rematch");
  assert.equal(label(["start"], { mode: "daily", phase: "lobby" }), "Start the clock");
  assert.equal(label([], { players: [{ id: "ann", ready: true }] }), "Waiting for the host");
});
