// Where everything goes on a board of a given size. Lengths without a unit are in card widths.

import { CARDS_TO_CLEAR, PILES } from "./rules.js";

const CARD_HEIGHT = 1.4;
const GAP = 0.12;
// How much of a covered card shows: enough for its rank and suit, and more when there is room.
const TIGHT_FAN = 0.3;
const LOOSE_FAN = 0.38;
// Cards keep one size until a pile grows past this.
const USUAL_PILE = 8;
const MAX_CARD_PIXELS = 190;
// A stock beside the piles is easier to reach, so it goes there unless that shrinks the cards below this scale.
const SMALLEST_SCALE_BESIDE = 0.72;

/** @typedef {{x: number, y: number}} Point */

/**
 * @typedef {object} Layout
 * @property {number} cardWidth
 * @property {number} pileHeight
 * @property {Point[][]} cards where each card of each pile goes
 * @property {Point[]} piles
 * @property {Point} stock
 * @property {Point} waste
 * @property {Point} wasteStep how far each discard lies from the one before
 */

/**
 * The stock and waste go beside the piles or, on a narrow board, below them, with the stock under
 * the player's thumb. A watched board is given no `hand`, and has no stock or waste.
 * @param {number} width
 * @param {number} height
 * @param {number[]} pileSizes
 * @param {"left" | "right"} [hand]
 * @returns {Layout}
 */
export function layOut(width, height, pileSizes, hand) {
  const withStock = hand !== undefined;
  const tallest = CARD_HEIGHT + TIGHT_FAN * (Math.max(USUAL_PILE, ...pileSizes) - 1);
  /** @type {(columns: number, below: number) => number} */
  const fit = (columns, below) => Math.min(width / (columns * (1 + GAP) + GAP), height / (tallest + below + 3 * GAP));
  const stockRow = CARD_HEIGHT + GAP;
  const beside = withStock && fit(6.4, 0) > SMALLEST_SCALE_BESIDE * fit(4, stockRow);
  const below = withStock && !beside ? stockRow : 0;
  const cardWidth = Math.floor(Math.min(MAX_CARD_PIXELS, fit(beside ? 6.4 : 4, below)));

  const top = 1.5 * GAP * cardWidth;
  const pileHeight = height - 2 * top - below * cardWidth;
  /** @param {number} column */
  const columnX = (column) => Math.round(width / 2 + ((column - 1.5) * (1 + GAP) - 0.5) * cardWidth);
  const piles = PILES.map((pile) => ({ x: columnX(pile), y: top }));
  const cards = pileSizes.map((size, pile) => {
    const fan = Math.min(LOOSE_FAN * cardWidth, (pileHeight - CARD_HEIGHT * cardWidth) / Math.max(1, size - 1));
    return Array.from({ length: size }, (_, depth) => ({ x: piles[pile].x, y: Math.round(top + depth * fan) }));
  });

  const lowY = withStock ? height - top - CARD_HEIGHT * cardWidth : height;
  const sides = (beside ? [-1.2, 4.2] : [0, 3]).map((column) => ({ x: columnX(column), y: beside ? top : lowY }));
  const [waste, stock] = hand === "left" ? sides.reverse() : sides;
  // The discards spread down the side or, below the piles, towards the stock.
  const room = beside ? Math.min(pileHeight - CARD_HEIGHT * cardWidth, 3 * cardWidth) : 0.6 * (stock.x - waste.x);
  const wasteStep = beside ? { x: 0, y: room / CARDS_TO_CLEAR } : { x: room / CARDS_TO_CLEAR, y: 0 };
  return { cardWidth, pileHeight, piles, cards, stock, waste, wasteStep };
}

/**
 * The line from the middle of one pile's top card to the middle of another's, or of its space.
 * @param {Layout} layout
 * @param {number} from
 * @param {number} to
 */
export function arrowOf({ cards, piles, cardWidth }, from, to) {
  const [start, end] = [from, to].map((pile) => cards[pile].at(-1) ?? piles[pile]);
  return {
    x: start.x + cardWidth / 2,
    y: start.y + (CARD_HEIGHT * cardWidth) / 2,
    length: Math.hypot(end.x - start.x, end.y - start.y),
    angle: Math.atan2(end.y - start.y, end.x - start.x),
  };
}
