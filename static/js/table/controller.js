// Turns your inputs into moves. An input made while a deal is face down waits for the server to name its cards.

/** @import {Input} from "./choices.js" */
/** @import {Loss, SavedGame} from "./game.js" */
/** @import {Board, Level, Position, Refusal, Send} from "../shared/types.js" */

import { counted, sentence } from "../shared/words.js";
import { interpret } from "./choices.js";
import { Game } from "./game.js";

/**
 * @typedef {object} Listener
 * @property {(move: string, before: Position, after: Position) => void} moved
 * @property {(position: Position) => void} revealed cards that only the server knew have arrived
 * @property {(reason: string, pile?: number) => void} refused
 * @property {(notice: string) => void} lost moves that were shown have not been stored
 */

/** @type {Input[]} Only the server knows what these lead to, so they wait until it has every earlier move. */
const ASKS_SERVER = ["redo", "restart", "hint"];

const LOSS_WORDS = {
  ended: "did not count: the game had already ended",
  diverged: "had to be dropped: this game went on elsewhere",
  unconfirmed: "may not have counted: the race ended while you were away",
};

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
  connected = true;
  /** @type {SavedGame | undefined} */
  #saved;
  /** The moves dropped by the latest refusal are counted here until the board that follows it. */
  #refusedMoves = 0;
  #send;
  #listener;

  /**
   * @param {Send} send
   * @param {Listener} listener
   * @param {string} [saved] what `save` returned before the page was reloaded
   */
  constructor(send, listener, saved) {
    this.#saved = saved === undefined ? undefined : JSON.parse(saved);
    this.#send = send;
    this.#listener = listener;
  }

  /** Returns the unacknowledged moves as text for the constructor of a later page, if there are any. */
  save() {
    return this.#saved ? JSON.stringify(this.#saved) : this.game?.save();
  }

  /** The coach's move, for as long as it fits the board. */
  get hint() {
    return this.#hint?.n === this.game?.present.n ? this.#hint : undefined;
  }

  set hint(hint) {
    this.#hint = hint;
  }

  /**
   * Forgets the game, as the room is now at this race.
   * @param {number} race
   */
  reset(race) {
    const outdated = this.#saved?.race === race ? undefined : this.#saved;
    const count = outdated?.pending.length ?? this.game?.unacknowledged().length ?? 0;
    if (count > 0) {
      this.#reportLoss({ count, cause: "unconfirmed" });
    }
    if (outdated) {
      this.#saved = undefined;
    }
    this.game = undefined;
    this.chosen = undefined;
    this.#hint = undefined;
    this.#refusedMoves = 0;
    this.#waiting = [];
  }

  /** Moves can still be made. Inputs that wait for face-down cards are dropped, since those may be long in coming. */
  disconnected() {
    this.connected = false;
    this.#waiting = [];
  }

  /** @param {Board} board */
  receive(board) {
    const before = this.game?.present;
    this.game ??= new Game(board);
    const resends = !this.connected || this.#saved !== undefined;
    if (this.#saved) {
      this.game.restore(this.#saved);
      this.#saved = undefined;
    }
    const loss = this.game.confirm(board);
    if (loss) {
      this.#reportLoss(loss);
    } else if (this.#refusedMoves > 0 && board.status !== "playing") {
      this.#reportLoss({ count: this.#refusedMoves, cause: "ended" });
    }
    this.#refusedMoves = 0;
    const { n, cardsKnown, position } = this.game.present;
    if (cardsKnown && (!before?.cardsKnown || before.n !== n)) {
      this.chosen = undefined;
      this.#listener.revealed(position);
    }
    if (resends) {
      this.connected = true;
      this.game.unacknowledged().forEach(this.#send);
    }
    for (const input of this.#waiting.splice(0)) {
      this.input(input);
    }
  }

  /** @param {{count: number, cause: Loss["cause"] | "unconfirmed"}} loss */
  #reportLoss({ count, cause }) {
    this.#listener.lost(`Your last ${count === 1 ? "move" : counted(count, "move")} ${LOSS_WORDS[cause]}.`);
  }

  /** @param {Refusal} refusal of a move */
  refused(refusal) {
    this.#refusedMoves += this.game?.unacknowledged().length ?? 0;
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
    if (!game) {
      return;
    }
    const serverIsBehind = ASKS_SERVER.includes(input) && game.present.n > game.acknowledged;
    const mustWait = !game.present.cardsKnown || this.#waiting.length > 0 || serverIsBehind;
    const isRequest = input === "restart" || (input === "hint" && !this.hint);
    if (input === "cancel" && !mustWait) {
      this.chosen = undefined;
    } else if (game.status !== "playing" && input !== "undo" && input !== "restart") {
      this.#listener.refused(game.status === "stuck" ? "There are no more moves" : "This game is over");
    } else if (!this.connected && (input === "redo" || mustWait || isRequest)) {
      this.#listener.refused("That needs the connection. Try again when it is back");
    } else if (mustWait) {
      this.#waiting.push(input);
    } else if (isRequest) {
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
      if (this.connected) {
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
        return present.redo ? { move: present.redo } : { refusal: "There is no move to redo" };
      case "hint":
        return { move: this.hint?.move };
      default:
        return interpret(present.position, this.level, input, this.chosen);
    }
  }
}
