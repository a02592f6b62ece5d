// Your table: plays each input at once, and squares the result with the server.

/** @import {Spot} from "./choices.js" */
/** @import {Board, Level, Refusal, Send} from "./types.js" */

import { BoardView, UNDEALT } from "./board.js";
import { interpretTap, optionsFor } from "./choices.js";
import { animate, find, setText } from "./dom.js";
import { Game } from "./game.js";
import { listenToTable } from "./input.js";
import { PILES } from "./rules.js";
import { counted, describePile, sentence } from "./words.js";

const TOAST_MS = 2200;

export class Table {
  /** @type {Level} */
  level = "hardest";

  #root = find("#board");
  #view = new BoardView(this.#root);
  #send;
  /** @type {Game | undefined} */
  #game;
  /**
   * The pile whose card is waiting for its target.
   * @type {number | undefined}
   */
  #chosen;
  /**
   * Inputs made while a deal's cards are on their way.
   * @type {Spot[]}
   */
  #waiting = [];
  #connected = true;
  #toastTimer = 0;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
    listenToTable(this.#root, (spot) => this.#input(spot));
    this.#draw();
  }

  get status() {
    return this.#game?.status;
  }

  /** Empties the table for a new race. */
  reset() {
    this.#game = undefined;
    this.#chosen = undefined;
    this.#waiting = [];
    this.#view.clear();
    this.#draw();
  }

  /** Moves can still be made, but blind taps on cards that are not coming soon are not kept. */
  disconnected() {
    this.#connected = false;
    this.#waiting = [];
  }

  /** @param {Board} board */
  receive(board) {
    this.#game ??= new Game(board);
    const before = this.#game.present.n;
    this.#game.confirm(board);
    if (this.#game.present.n !== before) {
      this.#chosen = undefined;
    }
    if (!this.#connected) {
      this.#connected = true;
      this.#game.unacknowledged().forEach(this.#send);
    }
    this.#draw();
    for (const spot of this.#waiting.splice(0)) {
      this.#input(spot);
    }
  }

  /** @param {Refusal} refusal of a move */
  refused(refusal) {
    this.#game?.dropPending();
    this.#waiting = [];
    this.#chosen = undefined;
    if (refusal.code === "conflict") {
      this.#send({ type: "sync" });
    }
    // Moves queued behind a refused one, or behind the game's end, need no message of their own.
    if (refusal.code !== "out_of_order" && this.#game?.status === "playing") {
      this.#toast(sentence(refusal.message));
    }
    this.#draw();
  }

  /** @param {Spot} spot */
  #input(spot) {
    const game = this.#game;
    if (!game || (game.status !== "playing" && spot !== "undo" && spot !== "restart")) {
      return;
    }
    // Only the server knows what there is to redo, and where a restart leads.
    const asksServer = spot === "redo" || spot === "restart";
    if (!game.present.settled || this.#waiting.length > 0 || (asksServer && game.present.n > game.acknowledged)) {
      if (this.#connected) {
        this.#waiting.push(spot);
      }
      return;
    }
    if (spot === "restart") {
      this.#send({ type: "restart", race: game.race, n: game.acknowledged + 1 });
      return;
    }
    const { move, chosen, refusal } =
      stepThroughHistory(game, spot) ?? interpretTap(game.present.position, this.level, spot, this.#chosen);
    this.#chosen = chosen;
    this.#toast(refusal ?? (chosen === undefined ? "" : "Tap where it should go"));
    if (move) {
      const message = game.play(move);
      if (this.#connected) {
        this.#send(message);
      }
    } else if (refusal && typeof spot === "number") {
      this.#shake(spot);
    }
    this.#draw();
  }

  #draw() {
    const position = this.#game?.present.position ?? UNDEALT;
    this.#view.show(position);
    this.#root.dataset.n = String(this.#game?.acknowledged ?? "");
    setText(find("#left"), position.left);
    find("#undo").toggleAttribute("disabled", !this.#game?.present.undoable);
    find("#restart").toggleAttribute("disabled", !this.#game?.present.undoable);
    find("#redo").toggleAttribute("disabled", !this.#game?.mayRedo);

    const stock = find(".stock", this.#root);
    stock.classList.toggle("empty", position.stock === 0);
    stock.setAttribute("aria-label", `Deal, ${counted(position.stock, "card")} in the stock`);
    setText(find("span", stock), `Deal\n${position.stock}`);

    const targets = this.#chosen === undefined ? new Map() : optionsFor(position, this.level, this.#chosen);
    for (const marked of this.#root.querySelectorAll(".chosen, .target")) {
      marked.classList.remove("chosen", "target");
    }
    find(".waste", this.#root).classList.toggle("target", targets.has("waste"));
    for (const pile of PILES) {
      const button = find(`[data-pile="${pile}"]`, this.#root);
      button.setAttribute("aria-label", describePile(position, pile));
      const { classList } = this.#view.topElement(pile) ?? button;
      classList.toggle("chosen", pile === this.#chosen);
      classList.toggle("target", targets.has(pile));
    }
  }

  /** @param {number} pile */
  #shake(pile) {
    const card = this.#view.topElement(pile);
    if (card) {
      animate(card, { transform: ["none", "translateX(-5px)", "translateX(5px)", "none"] }, 180);
    }
  }

  /** @param {string} text */
  #toast(text) {
    clearTimeout(this.#toastTimer);
    find("#toast").textContent = text;
    this.#toastTimer = text ? setTimeout(() => this.#toast(""), TOAST_MS) : 0;
  }
}

/**
 * @param {Game} game
 * @param {Spot} spot
 * @returns {ReturnType<typeof interpretTap> | undefined}
 */
function stepThroughHistory({ present }, spot) {
  if (spot === "undo") {
    return present.undoable > 0 ? { move: "u" } : { refusal: "There is no move to take back since the deal" };
  }
  return spot === "redo" ? { move: present.redo } : undefined;
}
