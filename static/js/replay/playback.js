// The replay's controls: step, scrub and play.

/** @import {Moment} from "./timeline.js" */

import { find, setText } from "../shared/dom.js";
import { clockTime } from "../shared/words.js";
import { lastMomentWhere } from "./timeline.js";

/** @type {Record<string, number>} */
const STEP_KEYS = { ArrowLeft: -1, ArrowRight: 1 };

export class Playback {
  /** @type {HTMLInputElement} */
  #scrub = find("#scrub");
  /** @type {HTMLSelectElement} */
  #speed = find("#speed");
  #moments;
  #show;
  #index = -1;
  #frame = 0;

  /**
   * @param {Moment[]} moments
   * @param {(moment: Moment) => void} show
   */
  constructor(moments, show) {
    this.#moments = moments;
    this.#show = show;
    this.#scrub.max = String(moments[moments.length - 1].x);
    this.#scrub.addEventListener("input", () => {
      this.#pause();
      this.#seek(this.#scrub.valueAsNumber);
    });
    find("#back").addEventListener("click", () => this.goTo(this.#index - 1));
    find("#forward").addEventListener("click", () => this.goTo(this.#index + 1));
    find("#play").addEventListener("click", () => (this.#frame ? this.#pause() : this.#play()));
    document.addEventListener("keydown", (event) => {
      const inField = event.target instanceof Element && event.target.matches("select, input:not(#scrub), dialog *");
      if (event.key in STEP_KEYS && !event.altKey && !event.metaKey && !inField) {
        event.preventDefault();
        this.goTo(this.#index + STEP_KEYS[event.key]);
      }
    });
    this.goTo(0);
  }

  /** @param {number} index of a moment */
  goTo(index) {
    this.#pause();
    if (index in this.#moments) {
      this.#seek(this.#moments[index].x);
    }
  }

  /** @param {number} x */
  #seek(x) {
    const index = lastMomentWhere(this.#moments, (moment) => moment.x <= x);
    const time = clockTime(this.#moments[index].at);
    this.#scrub.valueAsNumber = x;
    find("#replay").style.setProperty("--played", String(x / (Number(this.#scrub.max) || 1)));
    if (index !== this.#index) {
      this.#index = index;
      setText(find("#moment"), time);
      this.#scrub.setAttribute("aria-valuetext", `Step ${index} of ${this.#moments.length - 1}, at ${time}`);
      this.#show(this.#moments[index]);
    }
  }

  #play() {
    const end = Number(this.#scrub.max);
    let x = this.#scrub.valueAsNumber < end ? this.#scrub.valueAsNumber : 0;
    let last = performance.now();
    const advance = () => {
      const now = performance.now();
      x = Math.min(end, x + (now - last) * Number(this.#speed.value));
      last = now;
      this.#seek(x);
      this.#frame = requestAnimationFrame(advance);
      if (x === end) {
        this.#pause();
      }
    };
    setText(find("#play"), "Pause");
    advance();
  }

  #pause() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    setText(find("#play"), "Play");
  }
}
