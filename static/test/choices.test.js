import assert from "node:assert/strict";
import { test } from "node:test";
import { inputOf, interpret, isDoubleTap } from "../js/table/choices.js";
import { board } from "./boards.js";

const tap = (piles, level, input, chosen) => interpret(board(0, piles), level, input, chosen);

test("a card with one real option plays it", () => {
  assert.deepEqual(tap("JD|2D||JC", "hardest", 1), { move: "x2" });
  assert.deepEqual(tap("JD|2H||JC", "hardest", 1), { move: "m23" });
  assert.deepEqual(tap("4C|QD|4H|8S", "easiest", 2), { move: "p13" });
});

test("a card with several options asks, and the next tap answers", () => {
  const piles = "JC 6C|6D||KH";
  assert.deepEqual(tap(piles, "easiest", 0), { chosen: 0 });
  assert.deepEqual(tap(piles, "easiest", "waste", 0), { move: "x1" });
  assert.deepEqual(tap(piles, "easiest", 1, 0), { move: "p12" });
  assert.deepEqual(tap(piles, "easiest", 2, 0), { move: "m13" });
  assert.deepEqual(tap(piles, "easiest", 0, 0), {});
  assert.deepEqual(tap(piles, "easiest", "stock", 0), { move: "d" });
});

test("a card that a tap would discard can still be moved, by a drag or by tapping the space first", () => {
  assert.deepEqual(tap("JD|2D||JC", "hardest", { from: 1, to: 2 }), { move: "m23" });
  assert.deepEqual(tap("JD|2D||JC", "hardest", 2), { chosen: 2 });
  assert.deepEqual(tap("JD|2D||JC", "hardest", 1, 2), { move: "m23" });
});

test("a refusal says why", () => {
  assert.equal(tap("JD|TD|9H|JC", "hardest", "stock").refusal, "Discard the 10 of diamonds first");
  assert.equal(tap("JD|TD|9H|JC", "hardest", 3).refusal, "Nothing showing beats the jack of clubs");
});

test("only a quick tap on the same point is a double tap", () => {
  const first = { spot: 1, x: 100, y: 100, time: 1000 };
  assert.equal(isDoubleTap({ ...first, x: 103, time: 1150 }, first), true);
  assert.equal(isDoubleTap({ ...first, time: 1300 }, first), false);
  assert.equal(isDoubleTap({ ...first, y: 70, time: 1100 }, first), false);
  assert.equal(isDoubleTap({ ...first, spot: 2, time: 1010 }, first), false);
});

test("a press that is taken back or slid away makes no move", () => {
  assert.equal(inputOf(0, 0, 120), undefined);
  assert.equal(inputOf(0, undefined, 120), undefined);
  assert.equal(inputOf("stock", undefined, 150), undefined);
  assert.equal(inputOf("stock", 3, 150), undefined);
  assert.equal(inputOf("waste", 0, 150), undefined);
});

test("a tap may slip a little, and a drag ends on another spot", () => {
  assert.deepEqual([inputOf(0, 1, 4), inputOf(0, 0, 20), inputOf("stock", "stock", 40)], [0, 0, "stock"]);
  assert.deepEqual(inputOf(0, "waste", 200), { from: 0, to: "waste" });
});

test("a drag from an empty pile moves nothing", () => {
  assert.deepEqual(tap("JD|2H||JC", "hardest", { from: 2, to: 1 }), {});
});
