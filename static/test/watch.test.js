import assert from "node:assert/strict";
import { test } from "node:test";
import { placeOf } from "../js/daily/ranking.js";
import { Moments } from "../js/shared/moments.js";
import { retryPause } from "../js/shared/subscription.js";
import { nextRecording, titleOf } from "../js/watch/programme.js";
import { Playback } from "../js/watch/recording.js";

const plain = (text) => text?.replace(/[\u2068\u2069]/g, "");
const racer = (id, more) => ({ id, name: id, left: 40, time: 1, status: "playing", connected: true, ...more });

/** Returns what is said as Ann's board brings each judged row in turn. */
function slipsOf(ann, ...rows) {
  const moments = new Moments();
  return rows.map((last_row) => plain(moments.nextSlip({ players: [ann] }, new Map([["Ann", { last_row }]]))?.text));
}

test("a slip is a large loss within one row, and is told once", () => {
  const thrown = { row: 5, before: 0.62, after: 0.03 };
  assert.deepEqual(slipsOf(racer("Ann"), undefined, { row: 2, before: 0.9, after: 0.4 }, thrown, thrown), [
    undefined,
    "Ann slipped on row 2: chance 90% to 40%",
    "Ann threw the deal away on row 5: chance 62% to 3%",
    undefined,
  ]);
});

test("a bad deal, a small loss, an old slip and a slip that did no harm are not told", () => {
  const [good, thrown] = [
    { row: 1, before: 0.9, after: 0.9 },
    { row: 2, before: 0.9, after: 0 },
  ];
  for (const said of [
    slipsOf(racer("Ann"), good, { row: 2, before: 0.02, after: 0.02 }),
    slipsOf(racer("Ann"), good, { row: 2, before: 0.9, after: 0.6 }),
    slipsOf(racer("Ann"), thrown, thrown),
    slipsOf(racer("Ann", { status: "won" }), good, thrown),
  ]) {
    assert.deepEqual(said, [undefined, undefined]);
  }
});

test("a recording gives nothing away early, and shortens a long pause", () => {
  const moves = [
    { move: "x2", at: 1000 },
    { move: "d", at: 61_000 },
  ];
  const judged = { row: 1, before: 0.5, after: 0.4 };
  const playback = new Playback({
    record: {
      rows: [
        ["JD", "2D", "9H", "JC"],
        ["5D", "7H", "7C", "5H"],
      ],
      players: [racer("Ann", { left: 47, time: 1000, status: "resigned", place: 1, stopped_at: 62_000, moves })],
    },
    row_chances: [[judged]],
  });
  const seenAt = (elapsed) => {
    const { room, boards, clock } = playback.frame(elapsed);
    const [{ left, status, place, row, splits }] = room.players;
    return [room.phase, left, status, place, row, splits, boards.get("Ann").last_row, clock];
  };
  assert.equal(playback.length, 4000);
  assert.deepEqual(seenAt(500), ["racing", 48, "playing", undefined, 1, [], undefined, 500]);
  assert.deepEqual(seenAt(3000), ["racing", 47, "playing", undefined, 2, [47], judged, 61_000]);
  assert.deepEqual(seenAt(9000), ["finished", 47, "resigned", 1, 2, [47], judged, 62_000]);
});

test("a rerun is shown once, and then the exhibition", () => {
  const offered = [{ record: { id: "rerun" } }, { record: { id: "bots" } }];
  const next = (...shown) => nextRecording(offered, new Set(shown)).record.id;
  assert.deepEqual([next(), next("rerun"), next("rerun", "bots")], ["rerun", "bots", "bots"]);
  assert.equal(nextRecording([], new Set()), undefined);
});

test("the title names the racers, and then the result", () => {
  const title = (phase, players, field) => plain(titleOf({ phase, players }, field));
  assert.equal(title("racing", [racer("Ann"), racer("Bob")]), "Ann against Bob");
  assert.equal(title("racing", [racer("Ann"), racer("Bob")], 30), "30 racers, one deal");
  assert.equal(title("countdown", [racer("Ann", { status: "waiting" })]), "Ann, playing alone");
  const [first, second] = [racer("Ann", { place: 1, left: 3 }), racer("Bob", { place: 2 })];
  assert.equal(title("finished", [second, first]), "Ann wins with 3 left");
  assert.equal(title("finished", [{ ...first, left: 0, time: 65_000 }, second]), "Ann wins in 1:05");
  assert.equal(title("finished", [first, { ...second, place: 1 }]), "A tie for first place");
});

test("equal scores share a place, and a score that was not sent has none", () => {
  assert.deepEqual(
    [5, 7, 9, 12].map((score) => placeOf(score, { scores: [5, 7, 7, 9] })),
    [1, 2, 4, undefined],
  );
});

test("retries back off, up to half a minute", () => {
  assert.ok(retryPause(0) <= 1000 && retryPause(3) >= 4000);
  assert.ok(retryPause(50) >= 15_000 && retryPause(50) <= 30_000);
});
