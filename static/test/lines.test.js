import assert from "node:assert/strict";
import { test } from "node:test";
import { costWords, hindsightWords, rowWords } from "../js/replay/wording.js";
import { framesOf } from "../js/shared/lines.js";

const start = { piles: [["9C", "AC"], [], ["KH"], ["KS"]], stock: 4, left: 7 };
const captions = (position, line) => framesOf(position, line).map(({ caption }) => caption);

test("a line is told move by move, and its deal turns no card", () => {
  assert.deepEqual(captions(start, "m12 x1 d"), [
    "Move the ace of clubs to pile 2.",
    "Discard the 9 of clubs.",
    "Deal, with 1 card cleared.",
  ]);
  assert.deepEqual(framesOf(start, "m12 x1 d").at(-1).position.piles, [[], ["AC"], ["KH"], ["KS"]]);
  assert.deepEqual(captions(start, "d"), ["Deal, with no card cleared."]);
  assert.equal(captions({ ...start, stock: 0, left: 3 }, "m12 x1").at(-1), "The game ends with 2 cards left.");
  assert.equal(captions({ ...start, stock: 0, left: 1 }, "m12 x1").at(-1), "The game is won.");
});

test("a cost is never told as a fall from a figure to the same figure", () => {
  assert.equal(costWords({ cost: 0.5, cards: 1 }, 0.75), "Chance to clear fell from 75% to 25%");
  assert.equal(costWords({ cost: 0.002, cards: 0.4 }, 0.031), "Cost about half a card");
  assert.equal(costWords({ cost: 0.004, cards: 2.2 }, 0.004), "Cost about 2 cards");
  assert.equal(costWords({ cost: 0.002, cards: 0 }, 0.031), "Cost a little of the chance to clear");
});

test("rows and hindsight are in plain words", () => {
  assert.equal(rowWords(3, -0.12, 0), "Row 3: the cards took 12%, and the choices cost nothing");
  assert.match(hindsightWords({ left: 2, exact: false }), /down to 2 cards or fewer/);
});
