import assert from "node:assert/strict";
import { test } from "node:test";
import { Expander } from "../js/shared/changes.js";
import { applyProgress } from "../js/shared/roomstate.js";

const ann = { id: "ann", name: "Ann", left: 48, status: "playing", time: 0, credit: 0, row: 1, stalls_at: 9000 };
const bob = { id: "bob", name: "Bob", left: 46, status: "playing", time: 700, credit: 5, row: 2, splits: [47] };

function enter() {
  const expander = new Expander();
  const room = expander.expand(structuredClone({ type: "room", race: 2, now: 1, audience: 0, players: [ann, bob] }), 1);
  return { expander, room };
}

test("counts become progress, and each new split is a row", () => {
  const { expander, room } = enter();
  const counts = [
    [0, 47, 300, 4],
    [1, 43, 1900, 15, 45, 44],
  ];
  applyProgress(room, expander.expand({ type: "changes", counts }, 2));
  assert.deepEqual(JSON.parse(JSON.stringify(room.players)), [
    { ...ann, left: 47, time: 300, credit: 4 },
    { ...bob, left: 43, time: 1900, credit: 15, row: 4, splits: [47, 45, 44] },
  ]);
});

test("a changed or new seat makes a whole room, with every count and the audience so far", () => {
  const { expander, room } = enter();
  expander.expand({ type: "changes", counts: [[1, 45, 800, 5, 46]] }, 2);
  expander.expand({ type: "audience", audience: 7 }, 2);
  room.players[1].name = "changed by the page";
  const resigned = { id: "ann", name: "Ann", left: 48, status: "resigned", time: 0, credit: 0, row: 1 };
  const cat = { id: "cat", name: "Cat", left: 48, status: "waiting", time: 0, credit: 0 };
  const next = expander.expand({ type: "changes", counts: [[1, 44, 900, 6]], seats: { 0: resigned, 2: cat } }, 3);
  const players = [resigned, { ...bob, left: 44, time: 900, credit: 6, row: 3, splits: [47, 46] }, cat];
  assert.deepEqual(next, { type: "room", race: 2, now: 3, audience: 7, players });
});
