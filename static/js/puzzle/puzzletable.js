// The table of a puzzle. It takes the same taps, drags and keys as that of a game.

/** @import {Attempt} from "./attempt.js" */
/** @import {Level} from "../shared/types.js" */
/** @import {Input, Spot} from "../table/choices.js" */

import { keyName } from "../room/keyname.js";
import { BoardView } from "../shared/board.js";
import { find, setText } from "../shared/dom.js";
import { markTargets } from "../shared/marks.js";
import { prefers } from "../shared/preferences.js";
import { CARDS_TO_CLEAR, PILES, topCard } from "../shared/rules.js";
import { openSheet } from "../shared/sheets.js";
import { playSound } from "../shared/sounds.js";
import { say } from "../shared/speech.js";
import { counted, describeChoice, describeMove, describePile } from "../shared/words.js";
import { interpret, optionsFor, targetsOf } from "../table/choices.js";
import { Messages } from "../table/messages.js";
import { listenToPointer } from "../table/pointer.js";

/** @type {Record<string, Spot>} */
const KEYS = { 1: 0, 2: 1, 3: 2, 4: 3, 5: "stock", d: "stock", x: "waste", escape: "cancel" };

export class PuzzleTable {
  #root = find("#board");
  #view = new BoardView(this.#root, () => this.#drawMarks());
  #messages = new Messages(() => this.#input("cancel"));
  /** @type {number | undefined} The pile that is waiting for a second tap. */
  #chosen;
  /** @type {number | undefined} */
  #dragged;
  #attempt;
  #level;

  /**
   * @param {Attempt} attempt
   * @param {Level} level
   */
  constructor(attempt, level) {
    this.#attempt = attempt;
    this.#level = level;
    listenToPointer(this.#root, { input: (input) => this.#input(input), drag: (...drag) => this.#drag(...drag) });
    document.addEventListener("keydown", (event) => {
      const isForTable = !(prefers("no-keys") || openSheet() || event.ctrlKey || event.metaKey || event.altKey);
      if (isForTable && !event.repeat && keyName(event) in KEYS) {
        this.#input(KEYS[keyName(event)]);
      }
    });
    this.#draw();
  }

  /** @param {Input} input */
  #input(input) {
    const { position, isOpen } = this.#attempt;
    if (!isOpen) {
      return;
    }
    const { move, chosen, refusal } = interpret(position, this.#level, input, this.#chosen);
    this.#chosen = chosen;
    this.#messages.toast(refusal ?? "");
    if (move) {
      this.#attempt.play(move);
      say(describeMove(move, position, this.#attempt.position));
      playSound(move === "d" ? "deal" : move[0] === "m" ? "move" : "discard");
    } else if (refusal) {
      say(refusal);
      playSound("refusal");
    } else if (chosen !== undefined) {
      say(describeChoice(position, chosen, [...optionsFor(position, this.#level, chosen).keys()]));
    }
    this.#draw();
  }

  /**
   * @param {number} [pile]
   * @param {number} [dx]
   * @param {number} [dy]
   */
  #drag(pile, dx, dy) {
    const { position, isOpen } = this.#attempt;
    this.#dragged = isOpen && pile !== undefined && topCard(position, pile) ? pile : undefined;
    this.#view.lift(this.#dragged, dx, dy);
    this.#drawMarks();
  }

  #draw() {
    const { position, moves } = this.#attempt;
    // The discards begin with those of the puzzle.
    this.#view.show({ ...position, left: CARDS_TO_CLEAR - this.#attempt.positionAfter(0).left + position.left });
    this.#root.dataset.n = String(moves.length);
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
    const { position } = this.#attempt;
    const held = this.#dragged ?? this.#chosen;
    const offer = held === this.#dragged ? targetsOf : optionsFor;
    markTargets(this.#view, held, held === undefined ? [] : [...offer(position, this.#level, held).keys()]);
    const asking = held !== undefined && this.#dragged === undefined;
    this.#messages.ask(
      asking ? (topCard(position, held) ? "Tap where it should go" : "Tap the card to move here") : "",
    );
  }
}
