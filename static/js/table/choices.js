// Decides what a tap or a drag means.

/** @import {Level, Position} from "../shared/types.js" */

import { isAce, isPlainDiscard, legalMoves, PILES, pilesOf, topCard } from "../shared/rules.js";
import { cardName } from "../shared/words.js";

/**
 * A pile counted from 0, or one of the table's other controls.
 * @typedef {number | "stock" | "waste" | "undo" | "redo" | "restart" | "hint" | "cancel"} Spot
 */

/** @typedef {Spot | {from: number, to: Spot}} Input A tap, or a drag. */

/**
 * Every legal move of a pile's top card, by where it goes. For an empty pile, by where it comes from.
 * @param {Position} position
 * @param {Level} level
 * @param {number} pile
 * @returns {Map<Spot, string>}
 */
export function targetsOf(position, level, pile) {
  /** @type {Map<Spot, string>} */
  const targets = new Map();
  for (const move of legalMoves(position, level)) {
    const [from, to] = pilesOf(move);
    if (from === pile) {
      targets.set(to ?? "waste", move);
    } else if (to === pile && (move[0] === "p" || !topCard(position, pile))) {
      targets.set(from, move);
    }
  }
  return targets;
}

/**
 * The targets that a tap should ask between. A card that must be discarded before the next deal
 * is seldom worth moving first: that takes a drag, or a tap on the space and then on the card.
 * @type {typeof targetsOf}
 */
export function optionsFor(position, level, pile) {
  const mustBeDiscarded = isPlainDiscard(position, pile);
  return new Map([...targetsOf(position, level, pile)].filter(([, move]) => !mustBeDiscarded || move[0] !== "m"));
}

/**
 * Returns the move to play, or the pile that needs a second tap, or a refusal with the pile that causes it.
 * @param {Position} position
 * @param {Level} level
 * @param {Input} input
 * @param {number} [chosen] the pile that is waiting for a second tap
 * @returns {{move?: string, chosen?: number, refusal?: string, faultyPile?: number}}
 */
export function interpret(position, level, input, chosen) {
  if (typeof input === "object") {
    if (!topCard(position, input.from)) {
      return {};
    }
    const move = targetsOf(position, level, input.from).get(input.to);
    return move ? { move } : { refusal: whyNoDrop(position, input.from, input.to), faultyPile: input.from };
  }
  const picked = chosen === undefined ? undefined : optionsFor(position, level, chosen).get(input);
  if (picked) {
    return { move: picked };
  }
  if (input === "stock") {
    return legalMoves(position, level).includes("d") ? { move: "d" } : whyNoDeal(position);
  }
  if (typeof input !== "number" || input === chosen) {
    return {};
  }
  const card = topCard(position, input);
  const moves = [...optionsFor(position, level, input).values()];
  if (card && moves.length === 0) {
    return { refusal: whyNoMove(card), faultyPile: input };
  }
  return card && moves.length === 1 ? { move: moves[0] } : { chosen: input };
}

/** @param {Position} position */
function whyNoDeal(position) {
  const faultyPile = PILES.find((pile) => isPlainDiscard(position, pile));
  if (position.stock === 0 || faultyPile === undefined) {
    return { refusal: "The stock is empty" };
  }
  return { refusal: `Discard the ${cardName(topCard(position, faultyPile) ?? "")} first`, faultyPile };
}

/** @param {string} card */
function whyNoMove(card) {
  return isAce(card) ? "Aces stay, and this one has nowhere to move" : `Nothing showing beats the ${cardName(card)}`;
}

/**
 * @param {Position} position
 * @param {number} from
 * @param {Spot} to
 */
function whyNoDrop(position, from, to) {
  const card = topCard(position, from) ?? "";
  if (typeof to === "number") {
    return "That pile is not empty";
  }
  return isAce(card) ? "Aces are never discarded" : whyNoMove(card);
}

/** A press that travels further than this picks the card up. */
export const DRAG_PIXELS = 10;
// A press that travels no further than this and lifts where it began is a hurried tap.
const SLIP_PIXELS = 24;

/**
 * Returns what a press means once it lifts, or nothing if the player called it off.
 * @param {Spot} from where it began
 * @param {Spot | undefined} to where it lifted
 * @param {number} furthest the most pixels that it strayed from its start
 * @returns {Input | undefined}
 */
export function inputOf(from, to, furthest) {
  if (furthest <= DRAG_PIXELS) {
    return from;
  }
  if (to === from) {
    // A card that was carried away and brought back stays where it is.
    return typeof from === "number" && furthest > SLIP_PIXELS ? undefined : from;
  }
  return typeof from === "number" && to !== undefined && to !== "stock" ? { from, to } : undefined;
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
