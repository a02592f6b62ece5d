// Turns your inputs into moves. An input made while a deal is face down waits for the server to name its cards.

/** @import {Input} from "./choices.js" */
/** @import {Board, Level, Position, Refusal, Send} from "../shared/types.js" */

import { sentence } from "../shared/words.js";
import { interpret } from "./choices.js";
import { Game } from "./game.js";

/**
 * @typedef {object} Listener
 * @property {(move: string, before: Position, after: Position) => void} moved
 * @property {(position: Position) => void} revealed cards that only the server knew have arrived
 * @property {(reason: string, pile?: number) => void} refused
 */

/** @type {Input[]} Only the server knows what these lead to, so they wait until it has every earlier move. */
const ASKS_SERVER = ["redo", "restart", "hint"];

export class Controller {
  /** @type {Level} */
  level = "hardest";
  /** @type {Game | undefined} */
  game;
  /** @type {number | undefined} The pile that is waiting for a second tap. */
  chosen;
  /** @type {{n: number, move: string, reason: string} | undefined} */
  #hint;
  /** @type {Input[]} */
  #waiting = [];
  #connected = true;
  #send;
  #listener;

  /**
   * @param {Send} send
   * @param {Listener} listener
   */
  constructor(send, listener) {
    this.#send = send;
    this.#listener = listener;
  }

  /** The coach's move, for as long as it fits the board. */
  get hint() {
    return this.#hint?.n === this.game?.present.n ? this.#hint : undefined;
  }

  set hint(hint) {
    this.#hint = hint;
  }

  reset() {
    this.game = undefined;
    this.chosen = undefined;
    this.#hint = undefined;
    this.#waiting = [];
  }

  /** Moves can still be made. Inputs that wait for face-down cards are dropped, since those may be long in coming. */
  disconnected() {
    this.#connected = false;
    this.#waiting = [];
  }

  /** @param {Board} board */
  receive(board) {
    const before = this.game?.present;
    this.game ??= new Game(board);
    this.game.confirm(board);
    const { n, cardsKnown, position } = this.game.present;
    if (cardsKnown && (!before?.cardsKnown || before.n !== n)) {
      this.chosen = undefined;
      this.#listener.revealed(position);
    }
    if (!this.#connected) {
      this.#connected = true;
      this.game.unacknowledged().forEach(this.#send);
    }
    for (const input of this.#waiting.splice(0)) {
      this.input(input);
    }
  }

  /** @param {Refusal} refusal of a move */
  refused(refusal) {
    this.game?.dropPending();
    this.#waiting = [];
    this.chosen = undefined;
    if (refusal.code === "conflict") {
      this.#send({ type: "sync" });
    }
    // Moves queued behind a refused one, or behind the game's end, need no message of their own.
    if (refusal.code !== "out_of_order" && this.game?.status === "playing") {
      this.#listener.refused(sentence(refusal.message));
    }
  }

  /** @param {Input} input */
  input(input) {
    const game = this.game;
    if (!game || (game.status !== "playing" && input !== "undo" && input !== "restart")) {
      return;
    }
    const serverIsBehind = ASKS_SERVER.includes(input) && game.present.n > game.acknowledged;
    if (!game.present.cardsKnown || this.#waiting.length > 0 || serverIsBehind) {
      if (this.#connected) {
        this.#waiting.push(input);
      }
    } else if (input === "restart" || (input === "hint" && !this.hint)) {
      this.#send({ type: input, race: game.race, n: game.acknowledged + 1 });
    } else {
      this.#act(game, input);
    }
  }

  /**
   * @param {Game} game
   * @param {Input} input
   */
  #act(game, input) {
    const { position } = game.present;
    const { move, chosen, refusal, faultyPile } = this.#interpret(game, input);
    this.chosen = chosen;
    if (move) {
      const message = game.play(move);
      if (this.#connected) {
        this.#send(message);
      }
      this.#listener.moved(move, position, game.present.position);
    } else if (refusal) {
      this.#listener.refused(refusal, faultyPile);
    }
  }

  /**
   * @param {Game} game
   * @param {Input} input
   * @returns {ReturnType<typeof interpret>}
   */
  #interpret({ present }, input) {
    switch (input) {
      case "undo":
        return present.undoable > 0 ? { move: "u" } : { refusal: "There is no move to take back since the deal" };
      case "redo":
        return { move: present.redo };
      case "hint":
        return { move: this.hint?.move };
      default:
        return interpret(present.position, this.level, input, this.chosen);
    }
  }
}
