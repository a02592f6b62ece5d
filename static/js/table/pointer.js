// Turns taps, clicks and drags into inputs.

/** @import {Input, Spot, Tap} from "./choices.js" */

import { find } from "../shared/dom.js";
import { isDoubleTap } from "./choices.js";

// A press that slips less than this is still a tap.
const DRAG_PIXELS = 10;

/**
 * @typedef {object} Listener
 * @property {(input: Input) => void} input
 * @property {(pile?: number, dx?: number, dy?: number) => void} drag called with nothing when the drag ends
 */

/** @param {Element | null} element */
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
  /** @type {Tap & {pointer: number, dragging?: boolean} | undefined} */
  let press;

  board.addEventListener("pointerdown", (event) => {
    const spot = spotOf(/** @type {Element} */ (event.target));
    if (spot !== undefined && event.button === 0) {
      // With two thumbs, the next press can come before the last has lifted.
      release(press?.dragging === true);
      press = { spot, x: event.clientX, y: event.clientY, time: event.timeStamp, pointer: event.pointerId };
      board.setPointerCapture(event.pointerId);
    }
  });
  board.addEventListener("pointermove", ({ pointerId, clientX, clientY }) => {
    if (press?.pointer === pointerId && typeof press.spot === "number") {
      const [dx, dy] = [clientX - press.x, clientY - press.y];
      press.dragging ||= Math.hypot(dx, dy) > DRAG_PIXELS;
      if (press.dragging) {
        listener.drag(press.spot, dx, dy);
      }
    }
  });
  board.addEventListener("pointerup", ({ pointerId, clientX, clientY }) => {
    if (press?.pointer === pointerId) {
      release(press.dragging === true, spotOf(document.elementFromPoint(clientX, clientY)));
    }
  });
  board.addEventListener("pointercancel", () => release(true));

  /**
   * A drag that ends on its own pile was a hurried tap, and one that ends nowhere is called off.
   * @param {boolean} dragged
   * @param {Spot} [to]
   */
  function release(dragged, to) {
    if (!press) {
      return;
    }
    const tap = press;
    press = undefined;
    listener.drag();
    if (dragged && to !== tap.spot) {
      if (typeof tap.spot === "number" && to !== undefined && to !== "stock") {
        listener.input({ from: tap.spot, to });
      }
    } else if (!isDoubleTap(tap, previous)) {
      previous = tap;
      listener.input(tap.spot);
    }
  }

  // Keys and screen readers click without a pointer.
  board.addEventListener("click", (event) => {
    const spot = spotOf(/** @type {Element} */ (event.target));
    if (event.detail === 0 && spot !== undefined) {
      listener.input(spot);
    }
  });
  for (const spot of /** @type {const} */ (["undo", "redo", "restart", "hint"])) {
    find(`#${spot}`).addEventListener("click", () => listener.input(spot));
  }
}
