import assert from "node:assert/strict";
import { test } from "node:test";
import { layOut } from "../js/shared/geometry.js";

test("at any size every card is on the board, shows its corner, and is clear of the stock", () => {
  for (const [width, height] of [
    [304, 380],
    [374, 640],
    [570, 330],
    [830, 820],
  ]) {
    for (const [tallest, hand] of [2, 9, 17].flatMap((size) => ["left", "right"].map((side) => [size, side]))) {
      const { cardWidth, cards, stock, waste } = layOut(width, height, [tallest, 0, 1, tallest], hand);
      assert.equal(stock.x < waste.x, hand === "left");
      const cardHeight = cardWidth * 1.4;
      for (const { x, y } of [...cards.flat(), stock, waste]) {
        assert.ok(x >= 0 && y >= 0 && x + cardWidth <= width && y + cardHeight <= height);
      }
      assert.ok(cards[0][1].y - cards[0][0].y >= Math.floor(cardWidth * 0.28));
      for (const card of cards.flat()) {
        for (const other of [stock, waste]) {
          assert.ok(Math.abs(card.x - other.x) >= cardWidth || Math.abs(card.y - other.y) >= cardHeight);
        }
      }
    }
  }
});
