// The coach's review of one racer's game, on the replay page.

/** @import {GameRecord, Review} from "../shared/types.js" */

import { find, fromTemplate, setText } from "../shared/dom.js";
import { sentence } from "../shared/words.js";
import { hindsightWords, rowWords } from "./wording.js";

/**
 * Returns the review, or the reason why there is none.
 * @param {GameRecord} game
 * @param {string} player
 * @returns {Promise<Review | string>}
 */
export async function fetchReview(game, player) {
  try {
    const response = await fetch(`${document.body.dataset.base}/api/v1/games/${game.id}/review/${player}`);
    const answer = await response.json();
    return response.ok ? answer : String(answer.message);
  } catch {
    return "the review could not be fetched";
  }
}

/** Removes every figure, so that none is seen under another racer's name. */
export function clearReview() {
  find("#review").setAttribute("aria-busy", "true");
  setText(find("#accuracy"), "…");
  setText(find("#verdict"), "The coach is looking at this game…");
  for (const part of ["#luck", "#rows", "#chances"]) {
    find(part).replaceChildren();
  }
}

/** @param {string} problem */
export function showProblem(problem) {
  find("#review").setAttribute("aria-busy", "false");
  setText(find("#verdict"), sentence(problem));
  find("#review-again").hidden = false;
}

/** @param {Review} review */
export function showReview({ accuracy, luck_words, rows, hindsight }) {
  find("#review").setAttribute("aria-busy", "false");
  find("#review-again").hidden = true;
  setText(find("#accuracy"), Math.round(accuracy));
  setText(find("#luck"), luck_words);
  setText(find("#verdict"), hindsightWords(hindsight));
  const scale = Math.max(0.01, ...rows.flatMap((row) => [Math.abs(row.luck), -row.skill]));
  find("#rows").replaceChildren(...rows.map((row, index) => barsOf(row, index, scale)));
}

/**
 * @param {Review["rows"][number]} row
 * @param {number} index
 * @param {number} scale
 */
function barsOf({ luck, skill }, index, scale) {
  const bars = fromTemplate("row-template");
  bars.style.setProperty("--luck", String(luck / scale));
  bars.style.setProperty("--skill", String(skill / scale));
  bars.title = rowWords(index + 1, luck, skill);
  setText(find(".unseen", bars), bars.title);
  return bars;
}
