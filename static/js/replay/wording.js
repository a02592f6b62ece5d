// The review's figures in words.

/** @import {Choice, Review} from "../shared/types.js" */

import { counted, percent } from "../shared/words.js";

/** @param {Review["hindsight"]} hindsight */
export function hindsightWords({ left, exact }) {
  const best = left === 0 ? "cleared" : `played down to ${counted(left, "card")}${exact ? "" : " or fewer"}`;
  return `With the whole deck known, this deal can be ${best}.`;
}

/**
 * Says what a choice cost in the first measure that shows it.
 * @param {Pick<Choice, "cost" | "cards">} choice
 * @param {number} chance to clear before it
 */
export function costWords({ cost, cards }, chance) {
  const before = Math.max(chance, cost);
  if (percent(before) !== percent(before - cost) && before >= 0.01) {
    return `Chance to clear fell from ${percent(before)} to ${percent(before - cost)}`;
  }
  if (cards >= 0.25) {
    return `Cost ${cards < 0.75 ? "about half a card" : `about ${counted(Math.round(cards), "card")}`}`;
  }
  return "Cost a little of the chance to clear";
}

/**
 * @param {number} row from 1
 * @param {number} luck
 * @param {number} skill
 */
export function rowWords(row, luck, skill) {
  const cards = luck === 0 ? "changed nothing" : `${luck > 0 ? "added" : "took"} ${percent(Math.abs(luck))}`;
  return `Row ${row}: the cards ${cards}, and the choices cost ${skill === 0 ? "nothing" : percent(-skill)}`;
}
