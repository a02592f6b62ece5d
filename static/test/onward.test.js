import assert from "node:assert/strict";
import { test } from "node:test";
import { Onward } from "../js/room/onward.js";

const race = (connected) => ({
  phase: "racing",
  players: [
    { status: "playing", connected },
    { status: "resigned", connected: true },
    { status: "playing", connected: true, kind: "bot" },
  ],
});

test("a follower moves on from a race that its racers have left, but not if they come straight back", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const leave = t.mock.fn();
  const onward = new Onward(leave);
  const waitIn = (room, milliseconds) => {
    onward.consider(room);
    t.mock.timers.tick(milliseconds);
    return leave.mock.callCount();
  };
  assert.equal(waitIn(race(false), 4000), 0);
  assert.equal(waitIn(race(true), 60_000), 0);
  assert.equal(waitIn(race(false), 4000), 0);
  assert.equal(waitIn(race(false), 1000), 1);
});
