// A line of play laid out step by step, for showing beside another.

/** @import {Position} from "./types.js" */

import { applyMove } from "./rules.js";
import { counted, describeAdvice, sentence } from "./words.js";

/** @typedef {{position: Position, move?: string, caption: string}} Frame A board, with the move about to be made on it. */

/**
 * Returns a frame before each move and one at the end. A deal is told and not made, since its cards are no part of the choice.
 * @param {Position} start
 * @param {string} line moves with spaces between
 * @returns {Frame[]}
 */
export function framesOf(start, line) {
  const moves = line.split(" ").filter((move) => move !== "" && move !== "d");
  let position = start;
  const frames = moves.map((move) => {
    const frame = { position, move, caption: sentence(describeAdvice(move, position)) };
    position = applyMove(position, move);
    return frame;
  });
  return [...frames, { position, caption: endingOf(start, position, line.endsWith("d")) }];
}

/**
 * @param {Position} start
 * @param {Position} end
 * @param {boolean} deals
 */
function endingOf(start, end, deals) {
  const cleared = start.left === end.left ? "no card" : counted(start.left - end.left, "card");
  if (end.left === 0) {
    return "The game is won.";
  }
  if (end.stock === 0) {
    return `The game ends with ${counted(end.left, "card")} left.`;
  }
  return deals ? `Deal, with ${cleared} cleared.` : sentence(`${cleared} cleared in these moves`);
}
