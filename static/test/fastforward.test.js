import assert from "node:assert/strict";
import { test } from "node:test";
import { cutShort, FastForward } from "../js/room/fastforward.js";

const ann = { id: "ann", status: "resigned", left: 47, place: 2, wins: 0 };
const botBefore = { id: "bot", kind: "bot", status: "playing", left: 48, row: 1 };
const botAfter = { ...botBefore, status: "resigned", left: 45, place: 1, wins: 1 };
const finished = {
  phase: "finished",
  game: "G",
  may: ["start"],
  champion: "bot",
  cup: { over: true },
  players: [ann, botAfter],
};
const moves = ["x2", "x3", "x4"].map((move, index) => ({ move, at: 20_000 * (index + 1) }));
const game = { rows: [["KC", "2C", "3C", "4C"]], players: [{ ...botAfter, moves, stopped_at: 70_000 }] };

test("only a bot that the end of the race ran on is fast-forwarded", () => {
  assert.deepEqual(cutShort([botBefore], finished.players), [botBefore]);
  assert.deepEqual(cutShort([botBefore], [{ ...ann, status: "playing" }, botAfter]), []);
  assert.deepEqual(cutShort([botAfter], finished.players), []);
});

test("a minute of a bot's game is shown move by move in a few seconds, without its result", () => {
  const fastForward = new FastForward([botBefore], 0, 0);
  assert.equal(fastForward.frame(finished, 100).room.players[1].left, 48);
  fastForward.begin(game, 100);
  const frames = [200, 1200, 2200, 3200].map((now) => fastForward.frame(finished, now));
  assert.deepEqual(
    frames.map(({ room, boards }) => [room.players[1].left, boards.get("bot").left]),
    [48, 47, 46, 45].map((left) => [left, left]),
  );
  const { phase, players, may, champion, cup } = frames[3].room;
  assert.deepEqual([phase, may, players[0].place, players[1].wins], ["racing", [], undefined, 0]);
  assert.deepEqual([champion, cup], [undefined, undefined]);
  assert.equal(fastForward.frame(finished, 3600), undefined);
});

test("the result is not held back for a game that does not come", () => {
  assert.equal(new FastForward([botBefore], 0, 0).frame(finished, 3000), undefined);
});
