// Your own table draws, sounds and announces what the controller does with your inputs.

/** @import {Input} from "./choices.js" */
/** @import {Action, Board, Hint, Level, Position, Refusal, Send} from "../shared/types.js" */

import { BoardView, UNDEALT } from "../shared/board.js";
import { animate, find, setEnabled, setText } from "../shared/dom.js";
import { markTargets, pointOut } from "../shared/marks.js";
import { prefers } from "../shared/preferences.js";
import { PILES, topCard } from "../shared/rules.js";
import { playSound } from "../shared/sounds.js";
import { say } from "../shared/speech.js";
import { load, store } from "../shared/storage.js";
import {
  counted,
  describeAdvice,
  describeChoice,
  describeMove,
  describePile,
  describeTops,
  END_BANNERS,
  whyStuck,
} from "../shared/words.js";
import { AutoDiscard } from "./autodiscard.js";
import { optionsFor, targetsOf } from "./choices.js";
import { Controller } from "./controller.js";
import { hasLessonsLeft, learnFrom, nextLesson } from "./guide.js";
import { Messages } from "./messages.js";
import { listenToPointer } from "./pointer.js";
import { TEACHING_ROWS, WARM_UP, WarmUp } from "./warmup.js";

// A tap that comes sooner than this after a hint appears is not meant to play it.
const HINT_READING_MS = 500;
// Unacknowledged moves are kept under this key, for each room and tab, so that a reload does not lose them.
const QUEUE_KEY = `acesup-moves:${location.pathname}`;

export class Table {
  #root = find("#board");
  #view = new BoardView(this.#root, () => this.#drawMarks());
  /** @type {number | undefined} */
  #dragged;
  #messages = new Messages(() => this.input("cancel"));
  #hintShownAt = 0;
  #wasPlaying = false;
  /** @type {WarmUp | undefined} */
  #warmUp;
  #autoDiscard = new AutoDiscard((pile) => this.input(pile));
  /** @type {() => void} This is called after each move. */
  onMove = () => {};
  /** @type {Action[]} Call draw after changing it. */
  may = [];

  /**
   * @param {Send} send
   * @param {(notice: string) => void} lost is told of moves that were shown and then not stored
   */
  constructor(send, lost) {
    /** Call draw after changing it. */
    this.controller = new Controller(
      (message) => (this.#warmUp?.send ?? send)(message),
      {
        moved: (move, before, after) => this.#moved(move, before, after),
        revealed: (position) => say((this.#warmUp ? "Warm-up: " : "") + describeTops(position)),
        refused: (reason, pile) => this.#refused(reason, pile),
        lost,
      },
      load("sessionStorage", QUEUE_KEY),
    );
    listenToPointer(this.#root, { input: (input) => this.input(input), drag: (...drag) => this.#drag(...drag) });
    for (const spot of /** @type {const} */ (["undo", "redo", "restart"])) {
      find(`#${spot}`).addEventListener("click", () => this.input(spot));
    }
    find("#hint").addEventListener("click", ({ detail, timeStamp }) => {
      const isTap = detail > 0;
      if (!(isTap && this.controller.hint && timeStamp - this.#hintShownAt < HINT_READING_MS)) {
        this.input("hint");
      }
    });
    this.draw();
  }

  get position() {
    return this.controller.game?.present.position ?? UNDEALT;
  }

  /** This is empty unless the game is stuck and looks as if it were not. */
  get whyStuck() {
    return this.controller.game?.status === "stuck" ? whyStuck(this.position, this.controller.level) : "";
  }

  /**
   * Empties the table for a race.
   * @param {number} race
   */
  reset(race) {
    this.#warmUp = undefined;
    this.#autoDiscard.wentForward = false;
    this.controller.reset(race);
    this.#view.clear();
    this.draw();
  }

  /**
   * Deals a game that needs no server. It lasts until the next reset.
   * @param {Level} level
   */
  warmUp(level) {
    this.reset(WARM_UP);
    this.controller.level = level;
    this.controller.connected = true;
    this.#warmUp = new WarmUp(level, hasLessonsLeft(level) ? TEACHING_ROWS : [], (board) => this.receive(board));
    this.draw();
  }

  /** @param {Board} board */
  receive(board) {
    this.controller.receive(board);
    this.draw();
  }

  /**
   * A refusal that arrives during a warm-up is of a race that has been called off.
   * @param {Refusal} refusal of a move
   */
  refused(refusal) {
    if (!this.#warmUp) {
      this.controller.refused(refusal);
      this.draw();
    }
  }

  /** A warm-up goes on without the connection. */
  disconnected() {
    if (!this.#warmUp) {
      this.controller.disconnected();
      this.draw();
    }
  }

  /** @param {Hint} hint */
  showHint(hint) {
    this.controller.hint = hint;
    this.#hintShownAt = performance.now();
    // The reason follows from the tip, which is a live region.
    say(`Hint: ${describeAdvice(hint.move, this.position)}.`);
    this.draw();
  }

  /** @param {Input} input */
  input(input) {
    this.#messages.toast("");
    this.#autoDiscard.wentForward &&= input !== "restart";
    this.controller.input(input);
    const { chosen, level } = this.controller;
    if (chosen !== undefined) {
      say(describeChoice(this.position, chosen, [...optionsFor(this.position, level, chosen).keys()]));
    }
    this.draw();
  }

  draw() {
    const { position } = this;
    const { game, connected } = this.controller;
    store("sessionStorage", QUEUE_KEY, this.#warmUp ? undefined : this.controller.save());
    this.#view.show(position);
    if (this.#wasPlaying && game && game.status !== "playing") {
      say(this.whyStuck || END_BANNERS[game.status]);
    }
    this.#wasPlaying = game?.status === "playing";
    this.#root.dataset.n = this.#warmUp ? "" : String(game?.acknowledged ?? "");
    setText(find("#left"), position.left);
    const mayUndo = Boolean(game?.present.undoable);
    setEnabled(find("#undo"), mayUndo);
    setEnabled(find("#restart"), connected && mayUndo && this.may.includes("restart"));
    setEnabled(find("#redo"), connected && game?.mayRedo === true);
    setEnabled(find("#hint"), connected && game?.status === "playing" && this.may.includes("hint"));
    setText(find("#hint"), this.controller.hint ? "Play it" : "Hint");

    const stock = find(".stock", this.#root);
    stock.classList.toggle("empty", position.stock === 0);
    stock.setAttribute("aria-label", `Deal, ${counted(position.stock, "card")} in the stock`);
    setText(find("span", stock), `Deal\n${position.stock}`);
    for (const pile of PILES) {
      find(`[data-pile="${pile}"]`, this.#root).setAttribute("aria-label", describePile(position, pile));
    }
    this.#drawMarks();
  }

  #drawMarks() {
    const { position } = this;
    const { game, level, chosen, hint } = this.controller;
    const open = game?.status === "playing" && game.present.cardsKnown;
    const held = open ? (this.#dragged ?? chosen) : undefined;
    const targets = held === undefined ? [] : (held === this.#dragged ? targetsOf : optionsFor)(position, level, held);
    markTargets(this.#view, held, [...new Map(targets).keys()]);

    const advice = open && held === undefined ? (hint ?? nextLesson(position, level)) : undefined;
    pointOut(this.#view, advice?.move, advice === hint);
    find("#table").classList.toggle("teaching", advice !== hint);
    this.#messages.tip(advice?.reason ?? this.#endTip());
    const asking = chosen !== undefined && this.#dragged === undefined;
    this.#messages.ask(
      asking ? (topCard(position, chosen) ? "Tap where it should go" : "Tap the card to move here") : "",
    );
    const isPractice = this.may.includes("restart");
    this.#autoDiscard.consider(this.controller, isPractice && prefers("auto-discard") && this.#dragged === undefined);
  }

  /** Says what to do once a warm-up or a practice game has no move left. A race has a banner instead. */
  #endTip() {
    const { game } = this.controller;
    if (this.#warmUp && game && game.status !== "playing") {
      return game.status === "won" ? "Cleared! That is how a race is won." : "No more moves. Try new cards.";
    }
    const mayUndo = game?.status === "stuck" && game.present.undoable > 0;
    return mayUndo ? `${this.whyStuck || "No more moves."} Undo to try another way.` : "";
  }

  /**
   * @param {number} [pile]
   * @param {number} [dx]
   * @param {number} [dy]
   */
  #drag(pile, dx, dy) {
    const lifted = pile !== undefined && topCard(this.position, pile) ? pile : undefined;
    this.#view.lift(lifted, dx, dy);
    if (lifted !== this.#dragged) {
      this.#dragged = lifted;
      this.#drawMarks();
    }
  }

  /**
   * @param {string} move
   * @param {Position} before
   * @param {Position} after
   */
  #moved(move, before, after) {
    this.#autoDiscard.wentForward = move !== "u";
    learnFrom(before, this.controller.level, move);
    this.onMove();
    say(describeMove(move, before, after));
    playSound(move === "d" ? "deal" : after.left < before.left ? "discard" : "move");
  }

  /**
   * @param {string} reason
   * @param {number} [pile]
   */
  #refused(reason, pile) {
    this.#messages.toast(reason);
    say(reason);
    playSound("refusal");
    const card = pile === undefined ? undefined : this.#view.topElement(pile);
    if (card) {
      animate(card, { transform: ["none", "translateX(-5px)", "translateX(5px)", "none"] }, 180);
    }
  }
}
