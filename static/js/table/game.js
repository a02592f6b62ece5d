// Your own game: the server's last board, and the moves made since that it has yet to acknowledge.

/** @import {Board, Position} from "../shared/types.js" */

import { applyMove, FACE_DOWN } from "../shared/rules.js";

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

/** @typedef {{race: number, confirmed: Step, pending: (Step & {move: string})[]}} SavedGame */

/** @typedef {{count: number, cause: "ended" | "diverged"}} Loss Moves that were shown and will never be stored. */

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

  /** Returns what must outlive a reload, which is nothing once every move is acknowledged. */
  save() {
    if (this.#pending.length === 0) {
      return undefined;
    }
    const saved = { race: this.race, confirmed: this.#confirmed, pending: this.#pending };
    return JSON.stringify(saved, (key, value) => (key === "undoesTo" ? undefined : value));
  }

  /**
   * Takes up the moves of an earlier page. Call confirm next, to check them against the server's board.
   * @param {SavedGame} saved
   */
  restore({ confirmed, pending }) {
    this.#confirmed = confirmed;
    this.#pending = pending;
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
   * @returns {Loss | undefined}
   */
  confirm(board) {
    const expected = [this.#confirmed, ...this.#pending].find((step) => step.n === board.n);
    const asExpected = expected !== undefined && agrees(expected, board);
    const unstored = asExpected ? this.#pending.filter((step) => step.n > board.n) : this.#pending;
    const goesOn = board.status === "playing" || (board.undoable > 0 && unstored[0]?.move === "u");
    this.#confirmed = { ...stepOf(board), undoesTo: asExpected && expected.cardsKnown ? expected.undoesTo : undefined };
    this.#pending = asExpected && goesOn ? unstored : [];
    this.#status = board.status;
    const count = unstored.length - this.#pending.length;
    return count > 0 ? { count, cause: asExpected ? "ended" : "diverged" } : undefined;
  }

  /** Forgets the pending moves, after the server has refused one. */
  dropPending() {
    this.#pending = [];
  }
}

/**
 * Whether the server's board is the one that a step foresaw, as far as its cards were known.
 * @param {Step & {move?: string}} step
 * @param {Board} board
 */
function agrees({ position, cardsKnown, move }, board) {
  if (!cardsKnown && move === "u") {
    return true;
  }
  return position.piles.every(
    (cards, pile) =>
      cards.length === board.piles[pile].length &&
      cards.every((card, depth) => card === FACE_DOWN || card === board.piles[pile][depth]),
  );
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
