// Numbers, cards and statuses in words.

/** @import {Position, Status} from "./types.js" */

/** @type {Record<string, string>} */
const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
/** @type {Record<string, string>} */
const ORDINAL_ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };

/** @type {Record<Status, string>} */
export const STATUS_WORDS = {
  waiting: "",
  playing: "",
  won: "cleared",
  stuck: "stuck",
  resigned: "resigned",
  timeout: "out of time",
};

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
export function dotted(parts) {
  return parts.filter(Boolean).join(" · ");
}
