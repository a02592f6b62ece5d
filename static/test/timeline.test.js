import assert from "node:assert/strict";
import { test } from "node:test";
import { momentsOf, positionsOf, shownStatus, steppedLine } from "../js/replay/timeline.js";

const rows = [
  ["JD", "2D", "9H", "JC"],
  ["5D", "7H", "7C", "5H"],
];
const racer = (...moves) => ({ moves: moves.map(([move, at]) => ({ move, at })) });

test("a deal that is undone and made again brings the same cards", () => {
  const positions = positionsOf(racer(["x2", 1], ["d", 2], ["u", 3], ["u", 4], ["x2", 5], ["d", 6]), rows);
  assert.deepEqual(positions[2].piles, [["JD", "5D"], ["7H"], ["9H", "7C"], ["JC", "5H"]]);
  assert.deepEqual(positions[4], positions[0]);
  assert.deepEqual(positions[6], positions[2]);
});

test("racers' moves are merged by time, with long pauses shortened and none skipped", () => {
  const moments = momentsOf({ players: [racer(["x2", 100], ["d", 9e7]), racer(["x2", 100], ["u", 400])] });
  assert.deepEqual(
    moments.map(({ x, made }) => `${x}:${made}`),
    ["0:0,0", "100:1,0", "101:1,1", "401:1,2", "10401:2,2"],
  );
});

test("a line steps where its value changes", () => {
  const moments = [0, 10, 20, 40].map((x) => ({ x }));
  assert.equal(
    steppedLine(moments, ({ x }) => (x < 20 ? 1 : 0.5)),
    "0,0 50,0 50,50 100,50",
  );
});

test("a racer resigns or runs out of time when it happened, and wins with the last move", () => {
  const players = [
    { ...racer(["x2", 100]), status: "resigned", stopped_at: 900 },
    { ...racer(["x2", 500]), status: "won", stopped_at: 500 },
    { ...racer(), status: "timeout", stopped_at: 2000 },
  ];
  assert.deepEqual(
    momentsOf({ players }).map(({ at, stopped }) => `${at}:${stopped.map(Number)}`),
    ["0:0,0,0", "100:0,0,0", "500:0,1,0", "900:1,1,0", "2000:1,1,1"],
  );
});

test("a racer whom the host removed is not shown as resigned", () => {
  assert.equal(shownStatus({ status: "resigned", removed: true }, false), "playing");
  assert.equal(shownStatus({ status: "resigned", removed: true }, true), "removed");
  assert.equal(shownStatus({ status: "resigned" }, true), "resigned");
});

test("racers finish in the order of their net times, and on them", () => {
  const players = [
    { ...racer(["x2", 2500], ["x4", 5000]), status: "won", time: 4000, credit: 1000 },
    { ...racer(["x2", 2200], ["x4", 4500]), status: "won", time: 4500, credit: 0 },
  ];
  assert.deepEqual(
    momentsOf({ players }).map(({ at, stopped }) => `${at}:${stopped.map(Number)}`),
    ["0:0,0", "2000:0,0", "2200:0,0", "4000:1,0", "4500:1,1"],
  );
});
