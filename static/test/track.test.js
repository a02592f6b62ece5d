import assert from "node:assert/strict";
import { test } from "node:test";
import { chooseLanes, countAtRow, gapOnSameRow, leads } from "../js/shared/lanes.js";
import { Moments } from "../js/shared/moments.js";

const racer = (id, left, splits, more) => ({ id, name: id, left, splits, time: 1, status: "playing", ...more });

test("a racer who has only dealt faster does not lead", () => {
  const [careful, hasty] = [racer("ann", 40, [46, 42]), racer("bob", 35, [46, 44, 41, 38])];
  assert.equal(gapOnSameRow(hasty, careful), -2);
  assert.equal(countAtRow(hasty, 3), 41);
  assert.equal(countAtRow(careful, 5), 40);
  assert.equal(leads(hasty, careful), false);
  assert.equal(leads(racer("cat", 38, [46, 42, 39]), careful), true);
  assert.equal(gapOnSameRow(racer("dan", 48), careful), undefined);
});

test("a large race shows the leaders and your neighbours, wherever you are", () => {
  const players = Array.from({ length: 40 }, (_, index) => racer(String(index + 1), index + 1));
  const lanes = (you, most) =>
    chooseLanes({ players, you }, most)
      .racers.map(({ id }) => id)
      .join(" ");
  assert.equal(lanes("20", 8), "1 2 3 18 19 20 21 22");
  assert.equal(lanes("20", 4), "1 19 20 21");
  assert.equal(lanes("40", 6), "1 2 3 38 39 40");
  assert.equal(lanes("2", 6), "1 2 3 4 5 6");
  assert.equal(lanes(undefined, 4), "1 2 3 4");
  assert.equal(lanes("2", 40).endsWith("39 40 2"), true);
});

function momentsOf(you, ...states) {
  const moments = new Moments();
  return states.map((players) => moments.next({ race: 1, you, players })?.text.replace(/[\u2068\u2069]/g, ""));
}

test("an overtaking is announced once, and dealing past someone is none", () => {
  const ann = racer("Ann", 44, [46]);
  assert.deepEqual(
    momentsOf(
      "Ann",
      [ann, racer("Tom", 47)],
      [ann, racer("Tom", 42, [47, 45])],
      [ann, racer("Tom", 43, [46])],
      [ann, racer("Tom", 42, [46])],
      [racer("Ann", 41, [46]), racer("Tom", 42, [46])],
    ),
    [undefined, undefined, "Tom passed you", undefined, "You passed Tom"],
  );
});

test("finishes and new leaders are news, unless they came before the page opened", () => {
  const [ann, tom] = [racer("Ann", 9), racer("Tom", 20)];
  const cleared = racer("Tom", 0, [], { status: "won", time: 50_400 });
  assert.deepEqual(momentsOf("Ann", [ann, tom], [ann, cleared]), [undefined, "Tom cleared in 0:50"]);
  assert.deepEqual(momentsOf("Ann", [ann, cleared]), [undefined]);
  assert.deepEqual(momentsOf(undefined, [ann, tom], [ann, racer("Tom", 8)]), [undefined, "Tom takes the lead"]);
});
