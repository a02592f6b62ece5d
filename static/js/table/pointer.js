// Turns taps, clicks and drags into inputs.

/** @import {Input, Spot, Tap} from "./choices.js" */

import { DRAG_PIXELS, inputOf, isDoubleTap } from "./choices.js";

/**
 * @typedef {object} Listener
 * @property {(input: Input) => void} input
 * @property {(pile?: number, dx?: number, dy?: number) => void} drag called with nothing when the drag ends
 */

/** @param {Element} [element] */
function spotOf(element) {
  const { pile, spot } = element?.closest("button")?.dataset ?? {};
  return /** @type {Spot | undefined} */ (pile === undefined ? spot : Number(pile));
}

/**
 * @param {HTMLElement} board
 * @param {Listener} listener
 */
export function listenToPointer(board, listener) {
  /** @type {Tap | undefined} */
  let previous;
  /** @type {Tap & {pointer: number, furthest: number} | undefined} */
  let press;

  board.addEventListener("pointerdown", (event) => {
    const spot = spotOf(/** @type {Element} */ (event.target));
    if (spot !== undefined && event.button === 0) {
      // With two thumbs, the next press can come before the last has lifted.
      release();
      press = {
        spot,
        x: event.clientX,
        y: event.clientY,
        time: event.timeStamp,
        pointer: event.pointerId,
        furthest: 0,
      };
      board.setPointerCapture(event.pointerId);
    }
  });
  board.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (press?.pointer === pointerId) {
      const [dx, dy] = [clientX - press.x, clientY - press.y];
      press.furthest = Math.max(press.furthest, Math.hypot(dx, dy));
      if (press.furthest > DRAG_PIXELS && typeof press.spot === "number") {
        listener.drag(press.spot, dx, dy);
      }
    }
  });
  board.addEventListener("pointerup", ({ pointerId, clientX, clientY }) => {
    if (press?.pointer === pointerId) {
      // A card can be dropped on a pile that a message covers.
      const beneath = document.elementsFromPoint(clientX, clientY).find((element) => board.contains(element));
      release(spotOf(beneath));
    }
  });
  board.addEventListener("pointercancel", () => {
    press = undefined;
    listener.drag();
  });

  /** @param {Spot} [to] where the press lifted */
  function release(to) {
    if (!press) {
      return;
    }
    const tap = press;
    press = undefined;
    listener.drag();
    const input = inputOf(tap.spot, to, tap.furthest);
    if (typeof input === "object") {
      listener.input(input);
    } else if (input !== undefined && !isDoubleTap(tap, previous)) {
      previous = tap;
      listener.input(input);
    }
  }

  // Keys and screen readers click without a pointer.
  board.addEventListener("click", (event) => {
    const spot = spotOf(/** @type {Element} */ (event.target));
    if (event.detail === 0 && spot !== undefined) {
      listener.input(spot);
    }
  });
}
