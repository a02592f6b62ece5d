// Plays a better line and a worse one side by side, in the markup of views/comparison.templ.

/** @import {Frame} from "./lines.js" */
/** @import {Contrast, Position} from "./types.js" */

import { BoardView } from "./board.js";
import { find, setEnabled, setText } from "./dom.js";
import { framesOf } from "./lines.js";
import { pointOut } from "./marks.js";
import { PILES } from "./rules.js";
import { describePile } from "./words.js";

const STEP_MS = 1000;

/** One of the two boards. A line that is shorter than the other waits on its last frame. */
class Side {
  /** @type {Frame[]} */
  frames = [];
  #figure;
  #view;
  /** @type {string[]} */
  #marked = [];
  #step = 0;

  /** @param {string} id */
  constructor(id) {
    this.#figure = find(id);
    this.#view = new BoardView(find(".board", this.#figure), () => this.show(this.#step));
  }

  /**
   * @param {string} title
   * @param {Frame[]} frames
   * @param {string} point
   * @param {string} marked the cards to outline at the end
   */
  load(title, frames, point, marked) {
    this.frames = frames;
    this.#marked = marked.split(" ");
    this.#view.clear();
    setText(find("strong", this.#figure), title);
    setText(find(".point", this.#figure), `${point}.`);
    setText(find(".moves", this.#figure), frames.map(({ caption }) => caption).join(" "));
  }

  /** @param {number} step */
  show(step) {
    this.#step = step;
    const frame = this.frames[step] ?? this.frames.at(-1);
    if (!frame) {
      return;
    }
    const { position, move, caption } = frame;
    this.#view.show(position);
    pointOut(this.#view, move);
    for (const card of /** @type {NodeListOf<HTMLElement>} */ (this.#figure.querySelectorAll(".card"))) {
      card.classList.toggle("marked", !move && this.#marked.includes(`${card.dataset.rank}${card.dataset.suit}`));
    }
    setText(find(".step", this.#figure), caption);
    this.#view.root.setAttribute("aria-label", PILES.map((pile) => describePile(position, pile)).join(". "));
  }
}

export class Comparison {
  #played = new Side("#played-line");
  #better = new Side("#better-line");
  #step = 0;
  #timer = 0;

  constructor() {
    find("#lines-back").addEventListener("click", () => this.#stopAt(this.#step - 1));
    find("#lines-forward").addEventListener("click", () => this.#stopAt(this.#step + 1));
    find("#lines-play").addEventListener("click", () => (this.#timer ? this.#stopAt(this.#step) : this.play()));
  }

  get #lastStep() {
    return Math.max(this.#played.frames.length, this.#better.frames.length) - 1;
  }

  /**
   * @param {Position} start
   * @param {Contrast} contrast
   * @param {{played: string, better: string}} titles
   */
  show(start, { reason, drawback, better_line, played_line, marked }, titles) {
    find("#comparison").hidden = false;
    this.#played.load(titles.played, framesOf(start, played_line), drawback, marked);
    this.#better.load(titles.better, framesOf(start, better_line), reason, marked);
    this.#stopAt(0);
  }

  hide() {
    this.#stopAt(0);
    find("#comparison").hidden = true;
  }

  play() {
    this.#stopAt(this.#step < this.#lastStep ? this.#step : 0);
    this.#timer = setInterval(() => {
      this.#showStep(this.#step + 1);
      if (this.#step === this.#lastStep) {
        this.#stopAt(this.#step);
      }
    }, STEP_MS);
    setText(find("#lines-play"), "Pause");
  }

  /** @param {number} step */
  #stopAt(step) {
    clearInterval(this.#timer);
    this.#timer = 0;
    setText(find("#lines-play"), "Play both");
    this.#showStep(step);
  }

  /** @param {number} step */
  #showStep(step) {
    this.#step = Math.max(0, Math.min(step, this.#lastStep));
    this.#played.show(this.#step);
    this.#better.show(this.#step);
    setEnabled(find("#lines-back"), this.#step > 0);
    setEnabled(find("#lines-forward"), this.#step < this.#lastStep);
  }
}
