import assert from "node:assert/strict";
import { test } from "node:test";
import { headingOf, lossInWords, nextStep, stageOf } from "../js/screen/stages.js";
import { cupTable, cupVerdict, ownCupStanding } from "../js/shared/cup.js";

const plain = (text) => text.replace(/[\u2068\u2069]/g, "");
const players = [{ id: "ann", name: "Ann", avatar: "red-fox", status: "won", left: 0, place: 1 }];
const gone = { id: "bob", name: "Bob", avatar: "sky-owl" };
const cupOf = (table, more) => ({
  you: "ann",
  players,
  next: { rounds: 3 },
  cup: { rounds: 3, round: 2, table, ...more },
});

test("a phone is told its own place and points, and someone who has left keeps their name", () => {
  const room = cupOf([
    { ...gone, points: 170, place: 1, was: 2, gained: 100 },
    { id: "ann", points: 150, place: 2, was: 1, gained: 50 },
  ]);
  assert.deepEqual(
    cupTable(room).map(({ name }) => name),
    ["Bob", "Ann"],
  );
  assert.equal(ownCupStanding(room), "2nd in the cup, down 1 · 150 points (+50)");
  assert.equal(ownCupStanding({ ...room, you: "late" }), "");
});

test("a cup's verdict says what decided it", () => {
  const said = (...table) => plain(cupVerdict(cupOf(table, { over: true })).join(" | "));
  const ann = { id: "ann", points: 200, place: 1, left: 4 };
  assert.equal(
    said(ann, { ...gone, points: 163, place: 2 }),
    "You win the cup! | You took 200 points, 37 more than Bob.",
  );
  assert.match(said(ann, { ...gone, points: 200, place: 2, left: 7 }), /200 points like Bob, but left 3 cards/);
  assert.match(said(ann, { ...gone, points: 200, place: 1, left: 4 }), /^The cup is shared/);
  assert.match(said(), /No round of it counted/);
});

test("the big screen tells the last round's story before the podium, and asks before it ends anything", () => {
  const over = { ...cupOf([{ id: "ann", points: 1, place: 1 }], { over: true }), phase: "finished", may: ["start"] };
  assert.deepEqual([stageOf(over, "story"), stageOf(over, "podium")], ["story", "podium"]);
  assert.equal(stageOf({ ...over, phase: "lobby" }, "podium"), "podium");
  assert.equal(stageOf(cupOf([], { over: true }), "podium"), "lobby");
  assert.deepEqual(nextStep(over, "lobby"), { label: "Start", type: "start" });
  assert.equal(nextStep(over, "story").type, "podium");
  assert.equal(nextStep(over, "podium").asks, true);
  assert.equal(nextStep({ ...over, may: ["end_round"] }, "racing").asks, true);
  assert.deepEqual(nextStep({ ...cupOf([]), may: ["start"] }, "story"), { label: "Start round 3", type: "start" });
  assert.equal(nextStep({ ...cupOf([]), may: [] }, "story"), undefined);
  assert.equal(plain(headingOf(over, "podium")[0]), "Ann wins the cup");
});

test("the story names the row on which most people lost the deal", () => {
  assert.match(lossInWords([0, 2, 9, 1], 0), /^Row 3 .* 9 players lost the deal there\. No one cleared/);
  assert.equal(lossInWords([0, 0], 1), "1 player cleared the table.");
});
