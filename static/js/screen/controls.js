// The presenter's controls on the big screen: one button or key for whatever comes next, and two on each name.

/** @import {Room, Send} from "../shared/types.js" */
/** @import {Stage} from "./stages.js" */

import { isConfirmed } from "../shared/confirm.js";
import { ignoreSecondTap } from "../shared/dismissal.js";
import { find, setText } from "../shared/dom.js";
import { nextStep } from "./stages.js";

// The last two are what a presenter's remote sends.
const NEXT_KEYS = ["n", "N", " ", "ArrowRight", "PageDown"];

export class Controls {
  #race = 0;
  /** @type {ReturnType<typeof nextStep>} */
  #step;

  /**
   * @param {Send} send
   * @param {(stage: "podium" | "lobby") => void} goTo moves this screen on, without a word to the server
   */
  constructor(send, goTo) {
    const next = find("#next");
    next.addEventListener("click", ({ timeStamp }) => {
      const step = this.#step;
      if (!step || (step.asks && !isConfirmed(find("span", next), timeStamp))) {
        return;
      }
      if (step.type === "podium" || step.type === "lobby") {
        goTo(step.type);
      } else {
        send({ type: step.type, race: this.#race + Number(step.type === "start") });
      }
    });
    document.addEventListener("keydown", (event) => {
      const pressesOwnControl = event.key === " " && event.target !== document.body;
      if (
        NEXT_KEYS.includes(event.key) &&
        !pressesOwnControl &&
        !event.repeat &&
        !event.ctrlKey &&
        !event.metaKey &&
        !event.altKey
      ) {
        event.preventDefault();
        next.click();
      }
    });
    find("#screen").addEventListener("click", (click) => {
      const button = /** @type {Element} */ (click.target).closest("li button");
      if (button) {
        // The next name slides under the pointer.
        ignoreSecondTap(click);
        send({ type: button.getAttribute("data-action") ?? "", player: button.closest("li")?.dataset.id });
      }
    });
  }

  /**
   * @param {Room} room
   * @param {Stage} stage
   */
  show(room, stage) {
    const step = nextStep(room, stage);
    if (step?.label !== this.#step?.label) {
      // A new element drops any question that the old one was asking.
      find("#next span").replaceWith(document.createElement("span"));
      setText(find("#next span"), step?.label ?? "");
    }
    [this.#race, this.#step] = [room.race, step];
    find("#next").hidden = !step;
  }
}
