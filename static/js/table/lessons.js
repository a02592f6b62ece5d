// Which rule to point out to someone who has yet to use it.

/** @import {Level, Position} from "../shared/types.js" */

import { isPlainDiscard, legalMoves, pilesOf, topCard } from "../shared/rules.js";
import { cardName } from "../shared/words.js";

/** The lessons are taught in this order. Each takes the name of the card that its rule applies to. */
const LESSONS = {
  discard: (/** @type {string} */ card) => `Tap the ${card}: a higher card of its suit is showing, so it goes.`,
  under: (/** @type {string} */ card) => `At this level the ${card} may go too: it lies on a higher card of its suit.`,
  pair: () => "At this level two cards of one rank may go together. Low pairs are the safest to take.",
  space: (/** @type {string} */ card) =>
    `Any top card can fill a space. Moving the ${card} would uncover the card beneath.`,
  ace: (/** @type {string} */ card) =>
    `At this level the ${card} may move onto another pile, to uncover the card beneath.`,
  deal: () => "Nothing more has to go, so tap the stock to deal. Clear everything but the aces to win.",
};

export const RULES = /** @type {(keyof typeof LESSONS)[]} */ (Object.keys(LESSONS));

/**
 * The rule that allows a legal move, if the move is a fair example of it.
 * @param {Position} position
 * @param {string} move
 * @returns {keyof typeof LESSONS | undefined}
 */
export function ruleOf(position, move) {
  const [from, to] = pilesOf(move);
  if (move[0] === "x") {
    return isPlainDiscard(position, from) ? "discard" : "under";
  }
  if (move[0] === "m" && position.piles[from].length > 1 && !isPlainDiscard(position, from)) {
    return topCard(position, to) ? "ace" : "space";
  }
  return /** @type {const} */ ({ d: "deal", p: "pair" })[move[0]];
}

/**
 * @param {Position} position
 * @param {Level} level
 * @param {(rule: string) => boolean} isKnown
 */
export function lessonFor(position, level, isKnown) {
  const moves = legalMoves(position, level);
  for (const rule of RULES.filter((name) => !isKnown(name))) {
    const move = moves.find((legal) => ruleOf(position, legal) === rule);
    if (move) {
      const card = move === "d" ? "" : cardName(topCard(position, pilesOf(move)[0]) ?? "");
      return { rule, move, reason: LESSONS[rule](card) };
    }
  }
  return undefined;
}

/**
 * The rules that a level has.
 * @param {Level} level
 */
export function rulesAt(level) {
  /** @type {string[]} */
  const lacking = { hardest: ["under", "ace", "pair"], hard: ["ace", "pair"], easy: ["pair"], easiest: [] }[level];
  return RULES.filter((rule) => !lacking.includes(rule));
}
