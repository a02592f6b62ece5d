// A game that the browser deals and judges by itself, for the lobby. It answers moves as the server would.

/** @import {Board, Level, Position, Send} from "../shared/types.js" */

import { applyMove, CARDS_TO_CLEAR, legalMoves, RANKS } from "../shared/rules.js";

/** No race has this number, so a warm-up's moves are never taken for those of one. */
export const WARM_UP = -1;

// On these rows every move of every level comes up, so the guide can show each.
export const TEACHING_ROWS = "KH 9C 5H JS 6H AD 8D 8C AS 4H QD 7C".split(" ");

export class WarmUp {
  #level;
  #receive;
  #deck;
  /** @type {Position[]} The positions since the first, without those that were undone. */
  #line;

  /**
   * @param {Level} level
   * @param {string[]} opening the first cards of the deck, of which the rest is shuffled
   * @param {(board: Board) => void} receive is given the first board at once
   */
  constructor(level, opening, receive) {
    const cards = [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
    const rest = cards.filter((card) => !opening.includes(card)).map((card) => ({ card, order: Math.random() }));
    this.#deck = [...opening, ...rest.sort((a, b) => a.order - b.order).map(({ card }) => card)];
    this.#line = [{ piles: this.#deck.slice(0, 4).map((card) => [card]), stock: CARDS_TO_CLEAR, left: CARDS_TO_CLEAR }];
    this.#level = level;
    this.#receive = receive;
    receive(this.#board(0));
  }

  /** @type {Send} */
  send = ({ type, n, move }) => {
    if (type !== "move") {
      return false;
    }
    const present = this.#line[this.#line.length - 1];
    if (move === "u") {
      this.#line.pop();
    } else {
      this.#line.push(applyMove(present, String(move), this.#deck.slice(-present.stock)));
    }
    const board = this.#board(Number(n));
    // The sender is still in the middle of its move.
    queueMicrotask(() => this.#receive(board));
    return true;
  };

  /**
   * @param {number} n
   * @returns {Board}
   */
  #board(n) {
    const position = this.#line[this.#line.length - 1];
    const goesOn = legalMoves(position, this.#level).length > 0 ? "playing" : "stuck";
    const status = position.left === 0 ? "won" : goesOn;
    return { type: "board", race: WARM_UP, player: "", n, ...position, status, undoable: this.#line.length - 1 };
  }
}
