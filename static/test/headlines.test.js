import assert from "node:assert/strict";
import { test } from "node:test";
import { closedScreen, endOffer, footnote, headline, standingsInWords, startLabel } from "../js/room/headlines.js";

const label = (may, more) =>
  startLabel({
    mode: "race",
    phase: "finished",
    you: "ann",
    host: "ann",
    players: [{ id: "ann" }],
    next: {},
    may,
    ...more,
  });

test("the main button offers what the server allows, whoever the host is", () => {
  assert.equal(label([]), "");
  assert.equal(label(["start"], { host: "bob" }), "Rematch");
  assert.equal(label(["ready"]), "Ready for a rematch");
  assert.equal(label(["start"], { mode: "daily", phase: "lobby" }), "Start the clock");
  assert.equal(label([], { players: [{ id: "ann", ready: true }] }), "Waiting for the host");
});

const player = (id, more) => ({ id, name: id, connected: true, status: "playing", left: 40, time: 900, ...more });
const room = (players, more) => ({ mode: "race", you: "ann", host: "bob", may: [], next: {}, players, ...more });
const words = (...terms) => headline(room(...terms)).join(" | ");

test("no sentence of a quick match speaks of a host", () => {
  const [ann, bob] = [player("ann"), player("bob")];
  const away = { ...bob, connected: false };
  const lobby = { quick: true, phase: "lobby", race: 1, starts_by: 5 };
  assert.equal(label([], { quick: true, players: [{ id: "ann", ready: true }] }), "Waiting for the others");
  assert.equal(words([ann, bob], lobby), "Dealing… | ");
  assert.match(words([ann, away], lobby), /^Finding a rival… \| The others have left\./);
  assert.match(words([ann], { ...lobby, race: 0 }), /^Finding a rival… \| The race starts by itself\./);
  assert.equal(
    words([away], { ...lobby, you: undefined, starts_by: undefined }),
    "A quick match | Its players have left.",
  );
  const placed = [player("ann", { place: 1 }), player("bob", { place: 2 })];
  assert.match(footnote(room(placed, { quick: true, phase: "finished" })), /once everyone here is ready/);
});

test("the runner-up does not win when the winner is removed", () => {
  const second = player("ann", { status: "won", left: 0, place: 2 });
  const expected = "The race is over | The winner is no longer in the room.";
  assert.equal(words([second], { phase: "finished" }), expected);
  assert.equal(words([second, player("bob", { place: 3 })], { phase: "finished" }), expected);
  assert.equal(standingsInWords(room([second]), 0), "You are 2nd of 2, with 0 left.");
});

test("one way to end a race is offered at a time, and everyone is told of a last call", () => {
  assert.equal(endOffer({ may: ["end_soon", "end"] }), "end");
  assert.equal(endOffer({ may: ["end_soon"] }), "end_soon");
  assert.equal(endOffer({ may: ["start"] }), undefined);
  const players = [player("ann", { status: "waiting" }), player("bob")];
  assert.match(words(players, { phase: "racing", may: ["end_soon"] }), /gives the others 15 seconds/);
  for (const you of ["ann", undefined]) {
    assert.match(words(players, { phase: "racing", ending: true, you }), /cut short/);
  }
});

test("a leaver is not said to be going, and learns on returning why they were timed out", () => {
  const ann = player("ann", { status: "timeout" });
  const race = { phase: "racing", public: true };
  assert.match(words([ann, player("bob")], race), /^You were timed out on 40 .* 15 seconds away\. 1 player still/);
  assert.match(words([ann, player("bob", { connected: false })], race), /yet to finish is away/);
  assert.match(words([ann], race), /^You finished on 40/);
});

test("a refusal that can be lifted offers another try, and a deletion is not laid on the host", () => {
  const codes = ["locked", "full", "removed", "not_found", "internal", undefined];
  assert.deepEqual(
    codes.filter((code) => closedScreen(code, "no").canRetry),
    ["locked", "full", "removed"],
  );
  assert.deepEqual(closedScreen("removed", "this player’s data was deleted").headline, [
    "You are not in this room",
    "This player’s data was deleted.",
  ]);
});
