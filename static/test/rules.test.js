import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { applyMove, legalMoves } from "../js/shared/rules.js";

function referenceLines(name) {
  return readFileSync(new URL(`../../engine/testdata/${name}`, import.meta.url), "utf8")
    .trim()
    .split("\n");
}

function opening(deck) {
  return { piles: deck.slice(0, 4).map((card) => [card]), stock: 48, left: 48 };
}

function countLines(position, deck, level, depth) {
  const moves = legalMoves(position, level);
  if (depth === 1) {
    return moves.length;
  }
  const row = deck.slice(52 - position.stock, 56 - position.stock);
  return moves.reduce((total, move) => total + countLines(applyMove(position, move, row), deck, level, depth - 1), 0);
}

test("the legal moves are those of every reference position still being played", () => {
  const playing = referenceLines("positions.jsonl")
    .map((line) => JSON.parse(line))
    .filter(({ status }) => status === "playing");
  assert.ok(playing.length > 50);
  for (const position of playing) {
    assert.deepEqual(legalMoves(position, position.level), position.legal, position.seed);
  }
});

test("playing moves gives the reference move-tree counts", () => {
  const decks = new Map(referenceLines("deals.tsv").map((line) => line.split("\t")));
  for (const line of referenceLines("perft.tsv").slice(1)) {
    const [seed, level, depth, lines] = line.split("\t");
    const deck = decks.get(seed).split(" ");
    assert.equal(countLines(opening(deck), deck, level, Number(depth)), Number(lines), line);
  }
});

test("a pair clears two cards and a move none", () => {
  const position = opening(["4C", "QD", "4H", "8S"]);
  const paired = applyMove(position, "p13");
  assert.deepEqual(paired, { piles: [[], ["QD"], [], ["8S"]], stock: 48, left: 46 });
  assert.deepEqual(applyMove(paired, "m21"), { piles: [["QD"], [], [], ["8S"]], stock: 48, left: 46 });
});
