// Shows the messages that lie on the table: a refusal, a question and a tip. A tap on one puts it away.

import { ignoreSecondTap } from "../shared/dismissal.js";
import { find, setText } from "../shared/dom.js";

const TOAST_MS = 2200;

export class Messages {
  #toastTimer = 0;
  #tip = "";

  /** @param {() => void} cancel is called when the player puts the question away */
  constructor(cancel) {
    find(".messages").addEventListener("click", (click) => {
      ignoreSecondTap(click);
      this.toast("");
      cancel();
      setText(find("#tip"), "");
    });
  }

  /** @param {string} text */
  toast(text) {
    clearTimeout(this.#toastTimer);
    setText(find("#toast"), text);
    this.#toastTimer = text ? setTimeout(() => this.toast(""), TOAST_MS) : 0;
  }

  /** @param {string} text */
  ask(text) {
    setText(find("#question"), text);
  }

  /**
   * A tip that was put away stays away until there is a different one.
   * @param {string} text
   */
  tip(text) {
    if (text !== this.#tip) {
      this.#tip = text;
      setText(find("#tip"), text);
      find("#table").classList.toggle("has-tip", text !== "");
    }
  }
}
