// Numbers, cards and statuses in words.

/** @import {Level, Player, Position, Room, ShownStatus, Standing} from "./types.js" */

import { legalMoves, PILES, pilesOf, topCard } from "./rules.js";

/** @type {Record<string, string>} */
const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @type {Record<ShownStatus, string>} */
export const STATUS_WORDS = {
  waiting: "",
  playing: "",
  won: "cleared",
  stuck: "stuck",
  resigned: "resigned",
  timeout: "out of time",
  removed: "removed",
};

/** @type {Record<string, string>} */
export const END_BANNERS = { won: "Cleared!", stuck: "No more moves", timeout: "Time’s up", resigned: "Resigned" };

/**
 * Explains being stuck while a card can still be moved. It is empty if none can.
 * @param {Position} position
 * @param {Level} level
 */
export function whyStuck(position, level) {
  const shift = legalMoves(position, level).find((move) => move[0] === "m");
  if (!shift) {
    return "";
  }
  const hasSpace = PILES.some((pile) => !topCard(position, pile));
  return `No more moves. ${hasSpace ? "There is a space" : "An ace can move"}, but the stock is empty and no way of moving cards leads to another discard.`;
}

/** @param {string} card */
export function cardName(card) {
  return card[1] in SUIT_NAMES ? `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}` : "face-down card";
}

/**
 * @param {Position} position
 * @param {number} pile
 */
export function describePile(position, pile) {
  return `Pile ${pile + 1}: ${position.piles[pile].map(cardName).reverse().join(", on ") || "empty"}`;
}

/**
 * @param {Position} position
 * @param {number} pile
 */
function topName(position, pile) {
  const card = topCard(position, pile);
  return card ? cardName(card) : "space";
}

/** @param {Position} position */
export function describeTops(position) {
  return `${PILES.map((pile) => topName(position, pile)).join(", ")}.`;
}

/**
 * A move that is yet to be made, such as "move the ace of spades to pile 2".
 * @param {string} move
 * @param {Position} position
 */
export function describeAdvice(move, position) {
  const [from, to] = pilesOf(move);
  switch (move[0]) {
    case "x":
      return `discard the ${topName(position, from)}`;
    case "m":
      return `move the ${topName(position, from)} to pile ${to + 1}`;
    case "p":
      return `pair the ${topName(position, from)} with the ${topName(position, to)}`;
    default:
      return "deal";
  }
}

/**
 * A move that has been made, and what it uncovered. A deal's cards are told when they arrive.
 * @param {string} move
 * @param {Position} before
 * @param {Position} after
 */
export function describeMove(move, before, after) {
  if (move === "d" || move === "u") {
    return move === "d" ? "Deal." : `Undo. ${after === before ? "" : describeTops(after)}`;
  }
  const uncovered = pilesOf(move).slice(0, move[0] === "p" ? 2 : 1);
  const changes = uncovered.map((pile) => `Pile ${pile + 1}: ${topName(after, pile)}.`);
  return [sentence(describeAdvice(move, before)), ...changes].join(" ");
}

/**
 * @param {Position} position
 * @param {number} pile that is waiting for a second tap
 * @param {(number | string)[]} options
 */
export function describeChoice(position, pile, options) {
  const names = options.map((spot) => (typeof spot === "number" ? `pile ${spot + 1}` : "discard"));
  return sentence(`${topName(position, pile)}: choose ${names.join(" or ")}`);
}

/**
 * Never rounds a chance to certainty.
 * @param {number} chance from 0 to 1
 */
export function percent(chance) {
  if (chance > 0 && chance < 0.01) {
    return "under 1%";
  }
  return `${Math.min(Math.round(100 * chance), chance < 1 ? 99 : 100)}%`;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} place */
export function ordinal(place) {
  return place + ORDINAL_ENDINGS[new Intl.PluralRules("en", { type: "ordinal" }).select(place)];
}

/**
 * A span as a clock shows it, such as 4:07.
 * @param {number} milliseconds
 */
export function clockTime(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/**
 * When a racer reached their count, to a tenth of a second. It is empty where time does not count.
 * @param {Pick<Standing, "time">} racer
 * @param {Pick<Room, "relaxed">} room
 */
export function timeOf({ time }, { relaxed }) {
  return relaxed || time === 0 ? "" : `${clockTime(time)}.${Math.floor(time / 100) % 10}`;
}

/**
 * A racer's name, for use inside a sentence.
 * @param {Pick<Player, "name" | "kind">} racer
 */
export function nameOf({ name, kind }) {
  return isolated(name) + (kind === "ghost" ? "’s ghost" : "");
}

/**
 * Gives one of the server's messages a capital and a full stop.
 * @param {string} message
 */
export function sentence(message) {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}

/**
 * Keeps a right-to-left name from reordering the words around it.
 * @param {string} name
 */
export function isolated(name) {
  return `\u2068${name}\u2069`;
}

/** @param {unknown[]} parts */
export function joinWithDots(parts) {
  return parts.filter(Boolean).join(" · ");
}
