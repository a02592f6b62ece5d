// Your own game: the server's last board, and the moves made since that it has yet to acknowledge.

/** @import {Board, Position} from "../shared/types.js" */

import { applyMove } from "../shared/rules.js";

/**
 * One state of the game. `cardsKnown` is false while only the server knows them.
 * @typedef {object} Step
 * @property {number} n
 * @property {Position} position
 * @property {number} undoable
 * @property {boolean} cardsKnown
 * @property {Step} [undoesTo]
 * @property {string} [redo]
 */

/** @typedef {{type: "move", race: number, n: number, move: string}} MoveMessage */

export class Game {
  /** @type {Step} */
  #confirmed;
  /** @type {(Step & {move: string})[]} */
  #pending = [];
  #status;

  /** @param {Board} board */
  constructor(board) {
    this.race = board.race;
    this.#status = board.status;
    this.#confirmed = stepOf(board);
  }

  /** The state to show: the server's, with the pending moves played on top. */
  get present() {
    return this.#pending.at(-1) ?? this.#confirmed;
  }

  /** In practice, an undo reopens a stuck game. */
  get status() {
    return this.#pending.length > 0 ? "playing" : this.#status;
  }

  /** Whether there is a move to redo, as far as is known yet. */
  get mayRedo() {
    const last = this.#pending.at(-1)?.move;
    return (
      last === "u" || (this.#confirmed.redo !== undefined && (last ?? this.#confirmed.redo) === this.#confirmed.redo)
    );
  }

  /** The number of moves that the server has stored. */
  get acknowledged() {
    return this.#confirmed.n;
  }

  /**
   * Plays a legal move on a state whose cards are known, and returns the message to send.
   * @param {string} move
   * @returns {MoveMessage}
   */
  play(move) {
    const step = { ...stepAfter(this.present, move), move };
    this.#pending.push(step);
    return this.#message(step);
  }

  /** The messages to send again after reconnecting. The server ignores those that it already has. */
  unacknowledged() {
    return this.#pending.map((step) => this.#message(step));
  }

  /** @param {{n: number, move: string}} step */
  #message({ n, move }) {
    return /** @type {MoveMessage} */ ({ type: "move", race: this.race, n, move });
  }

  /**
   * Accepts the server's board. Pending moves are kept only if they follow from it.
   * @param {Board} board
   */
  confirm(board) {
    const expected = [this.#confirmed, ...this.#pending].find((step) => step.n === board.n);
    const asExpected = expected && pilesKey(expected.position) === pilesKey(board);
    this.#confirmed = { ...stepOf(board), undoesTo: asExpected ? expected.undoesTo : undefined };
    const later = asExpected ? this.#pending.filter((step) => step.n > board.n) : [];
    const goesOn = board.status === "playing" || (board.undoable > 0 && later[0]?.move === "u");
    this.#pending = goesOn ? later : [];
    this.#status = board.status;
  }

  /** Forgets the pending moves, after the server has refused one. */
  dropPending() {
    this.#pending = [];
  }
}

/** @param {Position} position */
function pilesKey(position) {
  return position.piles.join("|");
}

/**
 * @param {Board} board
 * @returns {Step}
 */
function stepOf(board) {
  return { n: board.n, position: board, undoable: board.undoable, cardsKnown: true, redo: board.redo };
}

/**
 * @param {Step} step
 * @param {string} move
 * @returns {Step}
 */
function stepAfter(step, move) {
  const n = step.n + 1;
  if (move === "u") {
    // After a reload the earlier position is known to the server alone.
    return step.undoesTo ? { ...step.undoesTo, n } : { ...step, n, cardsKnown: false };
  }
  const position = applyMove(step.position, move);
  return { n, position, undoable: step.undoable + 1, cardsKnown: move !== "d", undoesTo: step };
}
