// Teaches each rule on the table, where it first applies, until it has been used or passed over.

/** @import {Level, Position} from "../shared/types.js" */

import { prefers, remember } from "../shared/preferences.js";
import { lessonFor, RULES, ruleOf, rulesAt } from "./lessons.js";

// A lesson is no longer shown once the player has made this many moves without following it.
const MOST_SHOWINGS = 3;

/** @type {Map<string, number>} */
const passedOver = new Map();

/**
 * @param {Position} position
 * @param {Level} level
 */
export function nextLesson(position, level) {
  return lessonFor(position, level, (rule) => prefers(`knows-${rule}`));
}

/** @param {Level} level */
export function hasLessonsLeft(level) {
  return rulesAt(level).some((rule) => !prefers(`knows-${rule}`));
}

/**
 * @param {Position} before
 * @param {Level} level
 * @param {string} move
 */
export function learnFrom(before, level, move) {
  const [shown, used] = [nextLesson(before, level)?.rule, ruleOf(before, move)];
  if (shown) {
    passedOver.set(shown, (passedOver.get(shown) ?? 0) + 1);
    remember(`knows-${shown}`, passedOver.get(shown) === MOST_SHOWINGS);
  }
  if (used && !prefers(`knows-${used}`)) {
    remember(`knows-${used}`, true);
  }
}

// The guided deal teaches everything afresh, once.
if (location.hash === "#learn") {
  history.replaceState(null, "", location.pathname);
  for (const rule of RULES) {
    remember(`knows-${rule}`, false);
  }
}
