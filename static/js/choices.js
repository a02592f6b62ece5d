// What a tap means.

/** @import {Level, Position} from "./types.js" */

import { isAce, isPlainDiscard, legalMoves, pilesOf, topCard } from "./rules.js";
import { cardName } from "./words.js";

/**
 * A pile counted from 0, or one of the table's other controls.
 * @typedef {number | "stock" | "waste" | "undo" | "redo" | "restart" | "cancel"} Spot
 */

/**
 * The real options for a pile's top card, by the spot that picks each.
 * @param {Position} position
 * @param {Level} level
 * @param {number} pile
 * @returns {Map<Spot, string>}
 */
export function optionsFor(position, level, pile) {
  /** @type {Map<Spot, string>} */
  const options = new Map();
  for (const move of legalMoves(position, level)) {
    const [from, to] = pilesOf(move);
    if (move[0] === "x" && from === pile) {
      options.set("waste", move);
    } else if (move[0] === "p" && (from === pile || to === pile)) {
      options.set(from === pile ? to : from, move);
    } else if (move[0] === "m" && from === pile && !isPlainDiscard(position, pile)) {
      // Moving a card that must be discarded before the next deal gains nothing.
      options.set(to, move);
    }
  }
  return options;
}

/**
 * Plays a move, chooses a card that has several options, or explains a refusal.
 * @param {Position} position
 * @param {Level} level
 * @param {Spot} spot
 * @param {number} [chosen] the pile whose card is waiting for its target
 * @returns {{move?: string, chosen?: number, refusal?: string}}
 */
export function interpretTap(position, level, spot, chosen) {
  const picked = chosen === undefined ? undefined : optionsFor(position, level, chosen).get(spot);
  if (picked) {
    return { move: picked };
  }
  if (spot === "stock") {
    return legalMoves(position, level).includes("d") ? { move: "d" } : { refusal: whyNoDeal(position) };
  }
  if (typeof spot !== "number" || spot === chosen) {
    return {};
  }
  const moves = [...optionsFor(position, level, spot).values()];
  if (moves.length === 0) {
    return { refusal: whyNoMove(topCard(position, spot)) };
  }
  return moves.length === 1 ? { move: moves[0] } : { chosen: spot };
}

/** @param {Position} position */
function whyNoDeal(position) {
  const blocker = position.piles.find((_, pile) => isPlainDiscard(position, pile))?.at(-1);
  return position.stock > 0 && blocker ? `Discard the ${cardName(blocker)} first` : "The stock is empty";
}

/** @param {string | undefined} card */
function whyNoMove(card) {
  if (!card) {
    return "Tap the card that should move here";
  }
  return isAce(card) ? "Aces stay, and this one has nowhere to move" : `Nothing showing beats the ${cardName(card)}`;
}

const DOUBLE_TAP_MS = 250;
const DOUBLE_TAP_PIXELS = 12;

/** @typedef {{spot: Spot, x: number, y: number, time: number}} Tap */

/**
 * Whether a tap is the second half of a double tap. A deliberate next move takes longer or lands elsewhere.
 * @param {Tap} tap
 * @param {Tap} [previous]
 */
export function isDoubleTap(tap, previous) {
  return (
    previous?.spot === tap.spot &&
    tap.time - previous.time < DOUBLE_TAP_MS &&
    Math.hypot(tap.x - previous.x, tap.y - previous.y) < DOUBLE_TAP_PIXELS
  );
}
