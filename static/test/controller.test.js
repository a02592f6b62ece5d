import assert from "node:assert/strict";
import { test } from "node:test";
import { describeMove, percent } from "../js/shared/words.js";
import { Controller } from "../js/table/controller.js";
import { lessonFor } from "../js/table/lessons.js";
import { board } from "./boards.js";

function controllerAt(first, saved) {
  const [sent, heard] = [[], []];
  const controller = new Controller(
    (message) => sent.push(message.move ?? message.type),
    {
      moved: (move, before, after) => heard.push(describeMove(move, before, after)),
      revealed: () => {},
      refused: (reason) => heard.push(reason),
      lost: (notice) => heard.push(notice),
    },
    saved,
  );
  controller.reset(first.race);
  controller.receive(first);
  return { controller, sent, heard };
}

test("inputs after a deal wait for its cards, and keep their order", () => {
  const { controller, sent } = controllerAt(board(0, "QD|QC|KC|3C"));
  for (const input of [1, 3, "stock", 0, { from: 0, to: "waste" }, 1]) {
    controller.input(input);
  }
  controller.receive(board(2, "QD||KC|"));
  assert.deepEqual(sent, ["x2", "x4", "d"]);
  controller.receive(board(3, "QD 4C|2C|KC KD|5C"));
  assert.deepEqual(sent.slice(3), ["x1", "x1", "x2"]);
});

test("moves made while disconnected are sent with the first board back", () => {
  const { controller, sent, heard } = controllerAt(board(0, "QD|QC|KC|3C"));
  controller.disconnected();
  controller.input(1);
  assert.deepEqual([sent, heard], [[], ["Discard the queen of clubs. Pile 2: space."]]);
  controller.receive(board(0, "QD|QC|KC|3C"));
  assert.deepEqual(sent, ["x2"]);
});

test("a hint is asked for once the server has every move, and a second press plays it", () => {
  const { controller, sent } = controllerAt(board(0, "QD|QC|KC|3C"));
  controller.input(1);
  controller.input("hint");
  assert.deepEqual(sent, ["x2"]);
  controller.receive(board(1, "QD||KC|3C"));
  controller.hint = { n: 1, move: "x4", reason: "" };
  controller.input("hint");
  assert.deepEqual([sent, controller.hint], [["x2", "hint", "x4"], undefined]);
});

test("a stuck practice game takes an undo, and then moves again", () => {
  const { controller, sent } = controllerAt(board(9, "QD|QC|KH|3S", { status: "stuck", stock: 0 }));
  controller.input(0);
  controller.input("undo");
  controller.input(3);
  controller.receive(board(10, "QD|QC|KH|3S 2C", { stock: 0 }));
  assert.deepEqual(sent, ["u", "x4"]);
});

test("a rule is taught only at its level, and only until it is known", () => {
  const position = board(0, "JC 6C|9D|4H|4S");
  const taught = (level, ...known) => lessonFor(position, level, (rule) => known.includes(rule))?.move;
  assert.deepEqual(
    [taught("hardest"), taught("hard"), taught("easiest", "under"), taught("hardest", "deal")],
    ["d", "x1", "p34", undefined],
  );
});

test("a chance is never rounded to a certainty", () => {
  assert.deepEqual([0, 0.001, 0.5, 0.999, 1].map(percent), ["0%", "under 1%", "50%", "99%", "100%"]);
});

/** Returns what a page saves after two discards and a deal that were made with no connection. */
function savedOffline() {
  const { controller } = controllerAt(board(0, "QD|QC|KC|3C"));
  controller.disconnected();
  for (const input of [1, 3, "stock"]) {
    controller.input(input);
  }
  return controller.save();
}

test("after a reload, the moves that the server lacks are sent again", () => {
  const { controller, sent, heard } = controllerAt(board(1, "QD||KC|3C"), savedOffline());
  assert.deepEqual(sent, ["x4", "d"]);
  controller.receive(board(3, "QD 4C|2C|KC KD|5C"));
  assert.deepEqual([controller.save(), heard], [undefined, []]);
});

test("the player is told of every move that did not count, and why", () => {
  for (const [first, notice] of [
    [board(1, "QD||KC|3C", { status: "timeout" }), "Your last 2 moves did not count: the game had already ended."],
    [board(1, "QD|QC|KC|"), "Your last 3 moves had to be dropped: this game went on elsewhere."],
    [
      board(0, "2D|3C|4H|5S", { race: 2 }),
      "Your last 3 moves may not have counted: the race ended while you were away.",
    ],
  ]) {
    const { controller, sent, heard } = controllerAt(first, savedOffline());
    assert.deepEqual([sent, heard, controller.save()], [[], [notice], undefined]);
  }
});

test("moves that are refused because time ran out are reported as lost", () => {
  const { controller, heard } = controllerAt(board(0, "QD|QC|KC|3C"));
  controller.input(1);
  controller.refused({ code: "illegal_move", message: "you are not playing", n: 1 });
  controller.receive(board(0, "QD|QC|KC|3C", { status: "timeout" }));
  assert.equal(heard.at(-1), "Your last move did not count: the game had already ended.");
});

test("what only the server can do is refused aloud while it is away", () => {
  const { controller, sent, heard } = controllerAt(board(1, "QD||KC|3C", { redo: "x4" }));
  controller.disconnected();
  for (const input of ["hint", "restart", "redo"]) {
    controller.input(input);
  }
  assert.deepEqual([sent, heard], [[], Array(3).fill("That needs the connection. Try again when it is back")]);
});

test("an input in a stuck game is answered", () => {
  const { controller, heard } = controllerAt(board(9, "QD|QC|KH|3S", { status: "stuck", stock: 0 }));
  controller.input(0);
  assert.deepEqual(heard, ["There are no more moves"]);
});
