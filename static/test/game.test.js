import assert from "node:assert/strict";
import { test } from "node:test";
import { Game } from "../js/table/game.js";
import { board } from "./boards.js";

const shown = (game) => game.present.position.piles.map((pile) => pile.join(" ")).join("|");
const unsent = (game) => game.unacknowledged().map(({ n, move }) => `${n}:${move}`);

test("moves show at once and stay pending until acknowledged", () => {
  const game = new Game(board(0, "JD|2D|9H|JC"));
  assert.deepEqual(game.play("x2"), { type: "move", race: 1, n: 1, move: "x2" });
  game.play("m12");
  game.confirm(board(0, "JD|2D|9H|JC"));
  assert.deepEqual(unsent(game), ["1:x2", "2:m12"]);
  game.confirm(board(1, "JD||9H|JC"));
  assert.equal(shown(game), "|JD|9H|JC");
  assert.deepEqual(unsent(game), ["2:m12"]);
});

test("a deal is unsettled until its cards arrive", () => {
  const game = new Game(board(1, "JD||9H|JC"));
  game.play("d");
  assert.equal(game.present.cardsKnown, false);
  game.confirm(board(2, "JD 5D|7H|9H 7C|JC 5H", { undoable: 0 }));
  assert.deepEqual([game.present.cardsKnown, game.present.undoable, unsent(game)], [true, 0, []]);
});

test("undo shows at once, unless the earlier position was before a reload", () => {
  const game = new Game(board(1, "JD||9H|JC"));
  game.play("m12");
  game.confirm(board(2, "|JD|9H|JC"));
  game.play("u");
  assert.deepEqual([shown(game), game.present.cardsKnown], ["JD||9H|JC", true]);
  game.play("u");
  assert.equal(game.present.cardsKnown, false);
});

test("pending moves are dropped when the server's game went another way", () => {
  for (const other of [
    board(2, "JD|JC|9H|"),
    board(5, "JD|JC|9H|"),
    board(0, "JD|2D|9H|JC"),
    board(1, "JD||9H|JC", { status: "timeout" }),
  ]) {
    const game = new Game(board(1, "JD||9H|JC"));
    game.play("m12");
    game.play("m31");
    game.confirm(other);
    assert.deepEqual([game.present.position, unsent(game)], [other, []]);
  }
});
