// Marks the card that is picked up, the places where it may go, and a move that is pointed out.

/** @import {BoardView} from "./board.js" */
/** @import {Spot} from "../table/choices.js" */

import { find } from "./dom.js";
import { arrowOf } from "./geometry.js";
import { pilesOf } from "./rules.js";

/**
 * Gives a class to exactly these spots.
 * @param {BoardView} view
 * @param {string} name
 * @param {Spot[]} spots
 */
function mark(view, name, spots) {
  const elements = spots.map((spot) =>
    typeof spot === "number"
      ? (view.topElement(spot) ?? view.root.querySelector(`[data-pile="${spot}"]`))
      : view.root.querySelector(`[data-spot="${spot}"]`),
  );
  for (const element of view.root.children) {
    element.classList.toggle(name, elements.includes(element));
  }
}

/**
 * @param {BoardView} view
 * @param {number | undefined} held
 * @param {Spot[]} targets
 */
export function markTargets(view, held, targets) {
  mark(view, "chosen", held === undefined ? [] : [held]);
  mark(view, "target", targets);
}

/**
 * Outlines a move's cards, with an arrow for a card that changes piles.
 * @param {BoardView} view
 * @param {string} [move]
 * @param {boolean} [isAdvice] a move that only shows a rule gets no arrow, which would recommend it
 */
export function pointOut(view, move = "", isAdvice = true) {
  const [from, to] = pilesOf(move);
  mark(view, "advised", move === "d" ? ["stock"] : pilesOf(move).slice(0, move[0] === "p" ? 2 : 1));
  const arrow = find(".arrow", view.root);
  arrow.hidden = move[0] !== "m" || !view.layout || !isAdvice;
  if (view.layout && !arrow.hidden) {
    const { x, y, length, angle } = arrowOf(view.layout, from, to);
    for (const [name, value] of Object.entries({
      x: `${x}px`,
      y: `${y}px`,
      length: `${length}px`,
      angle: `${angle}rad`,
    })) {
      arrow.style.setProperty(`--${name}`, value);
    }
  }
}
