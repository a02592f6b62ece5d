import assert from "node:assert/strict";
import { test } from "node:test";
import { callToTable, dealTag, lastCall, outageWords, watchTitle } from "../js/room/facts.js";
import { clockOf, netTime } from "../js/shared/clock.js";

const ann = { id: "ann", name: "Ann", status: "playing" };
const race = { mode: "race", phase: "racing", level: "easy", you: "ann", host: "ann", players: [ann] };

test("a game is called assisted only for help, and not for a known deal", () => {
  const practice = (more) => ({ ...race, mode: "practice", known_deal: true, players: [{ ...ann, ...more }] });
  assert.equal(dealTag(practice({ assisted: true })), "easy · known deal");
  assert.equal(dealTag(practice({ assisted: true, helped: true })), "easy · assisted");
  assert.equal(dealTag({ ...practice({ assisted: true, helped: true }), you: undefined }), "easy · assisted");
});

test("a last call warns those at the table, and turns a relaxed clock into a countdown", () => {
  const relaxed = { ...race, relaxed: true, starts_at: 0, ends_at: 86_400_000 };
  const ending = { ...relaxed, ending: true, ends_at: 75_000 };
  assert.deepEqual(clockOf(relaxed, 60_000, 60_000), { text: "1:00", isUrgent: false });
  assert.deepEqual(clockOf(ending, 60_000, 60_000), { text: "Ends in 15", isUrgent: true });
  assert.match(lastCall(ending), /ending the race/);
  assert.equal(callToTable(ending), "The race is ending!");
  assert.equal(lastCall(relaxed), "");
  assert.equal(lastCall({ ...ending, you: undefined }), "");
});

test("a racer who is cut off hears of the 15 seconds only where they apply", () => {
  assert.match(outageWords({ ...race, public: true }), /15 seconds/);
  for (const spared of [{ public: false }, { public: true, relaxed: true }, { public: true, you: undefined }]) {
    assert.doesNotMatch(outageWords({ ...race, ...spared }), /15 seconds/);
  }
});

test("a spectator's tab names the host, except in a quick match", () => {
  assert.match(watchTitle(race), /Ann/);
  assert.equal(watchTitle({ ...race, quick: true }), "Watch a quick match");
});

test("the clock shows the time that a move made now would get", () => {
  // On a 300 ms round trip, the tenth row has earned 3 s. A move is stamped 300 ms after the browser's `now`.
  const slow = { ...race, starts_at: 1000, players: [{ ...ann, row: 10, credit: 3000 }] };
  assert.equal(netTime(slow, 41_000), 40_300 - 3000);
  assert.equal(netTime({ ...slow, you: undefined }, 41_000), 40_000);
  assert.equal(netTime(race, -5), 0);
});
