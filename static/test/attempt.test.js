import assert from "node:assert/strict";
import { test } from "node:test";
import { Attempt } from "../js/puzzle/attempt.js";

function begin() {
  const asked = [];
  const heard = [];
  const attempt = new Attempt(
    { piles: [["9C", "AC"], [], ["KH"], ["KS"]], stock: 4, left: 7 },
    (answer) => new Promise((reply) => asked.push({ ...answer, reply })),
    { judged: ({ outcome }) => heard.push(outcome), failed: ({ code }) => heard.push(code) },
  );
  const reply = (message) => {
    asked.at(-1).reply(message);
    return new Promise(setImmediate);
  };
  return { attempt, asked, heard, reply };
}

test("moves made while the server is asked go together in the next request", async () => {
  const { attempt, asked, heard, reply } = begin();
  for (const move of ["m12", "x1", "d"]) {
    attempt.play(move);
  }
  assert.equal(attempt.isOpen, false);
  await reply({ outcome: "open" });
  await reply({ outcome: "right" });
  attempt.send();
  assert.deepEqual(
    asked.map(({ answer }) => answer.join(" ")),
    ["m12", "m12 x1 d"],
  );
  assert.deepEqual(heard, ["right"]);
});

test("a failure loses no move", async () => {
  const { attempt, asked, heard, reply } = begin();
  attempt.play("m12");
  await reply({ code: "unavailable" });
  attempt.send();
  await reply({ outcome: "wrong" });
  assert.deepEqual([asked[1].answer, heard], [["m12"], ["unavailable", "wrong"]]);
});

test("a verdict that was on its way outranks giving up", async () => {
  const { attempt, heard, reply } = begin();
  attempt.play("m12");
  attempt.giveUp();
  await reply({ outcome: "right" });
  assert.deepEqual([heard, attempt.gaveUp], [["right"], false]);
});
