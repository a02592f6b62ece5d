import assert from "node:assert/strict";
import { test } from "node:test";
import { outlook, ownPlace, verdict } from "../js/shared/verdict.js";
import { whyStuck } from "../js/shared/words.js";

const racer = (name, left, time, place, more) => ({ id: name, name, left, time, place, status: "stuck", ...more });
const plain = (text) => text.replace(/[\u2068\u2069]/g, "");
const said = (you, players, more) => plain(verdict({ you, players, ...more }).join(" | "));

test("the verdict gives the margin and the reason, from where each viewer stands", () => {
  const close = [racer("Ann", 44, 12_500, 2), racer("Quinn", 44, 10_100, 1), racer("Tom", 47, 900, 3)];
  assert.equal(said("Ann", close), "Quinn wins | Same count; Quinn got there 2.4 s sooner.");
  assert.equal(said("Quinn", close), "You win! | Same count; you got there 2.4 s sooner than Ann.");
  assert.equal(said("Tom", close), "Quinn wins | Quinn left 3 cards fewer than you.");
  assert.equal(said(undefined, close), "Quinn wins | Same count; Quinn got there 2.4 s sooner than Ann.");
  assert.deepEqual(ownPlace({ you: "Tom", players: close }), { place: "3rd", field: 3 });
  assert.equal(
    said("Ann", [racer("Ann", 1, 5, 2), racer("Bob", 0, 9, 1, { kind: "ghost" })]),
    "Bob’s ghost wins | Bob’s ghost cleared the table; you had 1 card left.",
  );
});

test("a tiny margin never reads as zero", () => {
  const after = (gap) => said("Ann", [racer("Bob", 0, 50_000, 1), racer("Ann", 0, 50_000 + gap, 2)]);
  assert.match(after(4), /Both cleared; Bob got there 0\.004 s sooner/);
  assert.match(after(0), /a hair sooner/);
});

test("a tie names those who share it, and a game alone is its own result", () => {
  const level = [racer("Ann", 5, 100, 1), racer("Bob", 5, 900, 1)];
  assert.equal(said("Ann", level, { relaxed: true }), "It’s a tie | You and Bob ended on 5.");
  assert.equal(said("Ann", [racer("Ann", 7, 72_340, 1)]), "7 cards left | You got there in 1:12.3.");
  assert.match(said(undefined, [racer("Ann", 0, 72_340, 1)]), /^Cleared in 1:12\.3 \| Ann left/);
  assert.equal(ownPlace({ you: "Ann", players: [racer("Ann", 7, 1, 1)] }), undefined);
});

test("a finished racer is told who can still pass them, and no one who is already ahead", () => {
  const playing = (name, left, more) => racer(name, left, 1000, undefined, { status: "playing", ...more });
  const standing = (you, rivals, now = 0) => plain(outlook({ players: [you, ...rivals], starts_at: 0, now }, you));
  const stuck = racer("Ann", 5, 40_000);
  const rivals = [playing("Bob", 3), playing("Cat", 30), playing("Dan", 9), racer("Eve", 20, 1)];
  assert.equal(standing(stuck, rivals), "You are 2nd so far. Cat and Dan can still pass you.");
  assert.equal(standing(stuck, rivals.slice(0, 1)), "You are 2nd, and no one can pass you now.");

  // On the last row, a rival has at most half a second of credit to come.
  const cleared = racer("Ann", 0, 40_000, undefined, { status: "won" });
  const slow = playing("Bob", 2, { credit: 3000, splits: Array(12).fill(9) });
  assert.equal(standing(cleared, [slow], 43_400), "You are 1st so far.");
  assert.equal(standing(cleared, [slow], 43_600), "You are 1st, and no one can pass you now.");
});

test("being stuck is explained only where a card can still be moved", () => {
  const table = (...piles) => ({ piles: piles.map((pile) => pile.split(" ").filter(Boolean)), stock: 0, left: 3 });
  assert.match(whyStuck(table("AS", "", "3D", "4H"), "hardest"), /^No more moves\. There is a space, but/);
  assert.match(whyStuck(table("AS", "2C", "3D", "4H"), "easy"), /^No more moves\. An ace can move, but/);
  assert.equal(whyStuck(table("AS", "2C", "3D", "4H"), "hard"), "");
});
