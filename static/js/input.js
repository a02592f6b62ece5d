// Turns taps, clicks and keys into spots on the table.

/** @import {Spot, Tap} from "./choices.js" */

import { isDoubleTap } from "./choices.js";
import { find } from "./dom.js";

/** @type {Record<string, Spot>} */
const KEYS = { 1: 0, 2: 1, 3: 2, 4: 3, d: "stock", u: "undo", r: "redo", x: "waste", escape: "cancel" };

/**
 * @param {HTMLElement} board
 * @param {(spot: Spot) => void} choose
 */
export function listenToTable(board, choose) {
  /** @type {Tap | undefined} */
  let previous;
  /** @type {(button: HTMLElement, spot: Spot) => void} */
  const listen = (button, spot) => {
    button.addEventListener("click", (event) => {
      const tap = { spot, x: event.clientX, y: event.clientY, time: event.timeStamp };
      const byPointer = event.detail > 0;
      if (!byPointer || !isDoubleTap(tap, previous)) {
        previous = tap;
        choose(spot);
      }
    });
  };
  for (const button of board.querySelectorAll("button")) {
    const { pile, spot } = button.dataset;
    listen(button, /** @type {Spot} */ (spot ?? Number(pile)));
  }
  for (const spot of /** @type {const} */ (["undo", "redo", "restart"])) {
    find(`#${spot}`).addEventListener("click", () => choose(spot));
  }

  document.addEventListener("keydown", (event) => {
    const spot = KEYS[event.key.toLowerCase()];
    const plain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    if (spot !== undefined && plain && board.offsetParent && !(event.target instanceof HTMLInputElement)) {
      choose(spot);
    }
  });
}
