import assert from "node:assert/strict";
import { test } from "node:test";
import { legalMoves } from "../js/shared/rules.js";
import { forcedDiscard } from "../js/table/autodiscard.js";
import { lessonFor, ruleOf, rulesAt } from "../js/table/lessons.js";
import { TEACHING_ROWS, WarmUp } from "../js/table/warmup.js";

function warmUp(level) {
  const table = {};
  const game = new WarmUp(level, TEACHING_ROWS, (board) => Object.assign(table, { board }));
  table.play = async (move) => game.send({ type: "move", n: table.board.n + 1, move });
  return table;
}

test("following the guide through the warm-up's first three rows teaches every rule of each level", async () => {
  for (const level of ["hardest", "hard", "easy", "easiest"]) {
    const [table, known] = [warmUp(level), new Set()];
    while (table.board.stock >= 40) {
      const plainMove = legalMoves(table.board, level).find((move) => move === "d" || move[0] === "x");
      const move = lessonFor(table.board, level, (rule) => known.has(rule))?.move ?? plainMove;
      known.add(ruleOf(table.board, move));
      await table.play(move);
    }
    assert.deepEqual([...known].sort(), rulesAt(level).sort(), level);
  }
});

test("the warm-up deals each card once, and undoes", async () => {
  const [table, seen] = [warmUp("hardest"), new Set()];
  while (table.board.stock > 0) {
    table.board.piles.flat().forEach(seen.add, seen);
    await table.play(legalMoves(table.board, "hardest").find((legal) => legal[0] !== "m"));
  }
  table.board.piles.flat().forEach(seen.add, seen);
  assert.equal(seen.size, 52);
  const { undoable } = table.board;
  await table.play("u");
  assert.equal(table.board.undoable, undoable - 1);
});

test("only a discard that leaves no choice is made by itself", () => {
  const table = (cards) => ({ piles: cards.split(",").map((pile) => pile.split(" ")), stock: 8 });
  assert.equal(forcedDiscard(table("KH,5H,9C,2S"), "easiest"), 1);
  assert.equal(forcedDiscard(table("KH,5H,5C,2S"), "easiest"), undefined);
  assert.equal(forcedDiscard(table("KH 5H,3D,9C,2S"), "hard"), undefined);
});
