// The coach's review of one racer's game, on the replay page.

/** @import {Choice, GameRecord, Position, Review} from "../shared/types.js" */

import { find, fromTemplate, setText } from "../shared/dom.js";
import { counted, describeAdvice, percent, points, sentence } from "../shared/words.js";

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
  setText(find("#luck"), "…");
  setText(find("#skill"), "…");
  setText(find("#verdict"), "The coach is looking at this game…");
  find("#no-choices").hidden = true;
  for (const list of ["#rows", "#choices", "#chances"]) {
    find(list).replaceChildren();
  }
}

/** @param {string} problem */
export function showProblem(problem) {
  find("#review").setAttribute("aria-busy", "false");
  setText(find("#verdict"), sentence(problem));
  find("#review-again").hidden = false;
}

/**
 * @param {Review} review
 * @param {Position[]} positions the racer's, before the first move and after each
 * @param {(choice: Choice) => void} showChoice
 */
export function showReview({ chances, luck, skill, rows, choices, hindsight }, positions, showChoice) {
  find("#review").setAttribute("aria-busy", "false");
  find("#review-again").hidden = true;
  setText(find("#luck"), points(luck));
  setText(find("#skill"), points(skill));
  const best =
    hindsight.left === 0 ? "cleared" : `played down to ${hindsight.left}${hindsight.exact ? "" : " or fewer"}`;
  setText(
    find("#verdict"),
    `The chance to clear began at ${percent(chances[0])}, and was ${percent(chances[chances.length - 1])} after the last move. ` +
      `With the whole deck known, this deal can be ${best}.`,
  );
  const scale = Math.max(0.01, ...rows.flatMap((row) => [Math.abs(row.luck), -row.skill]));
  find("#rows").replaceChildren(...rows.map((row, index) => barsOf(row, index, scale)));
  find("#no-choices").hidden = choices.length > 0;
  find("#choices").replaceChildren(...choices.map((choice) => entryOf(choice, positions[choice.index], showChoice)));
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
  bars.title = `Row ${index + 1}: luck ${points(luck)}, choices ${points(skill)}`;
  setText(find(".unseen", bars), bars.title);
  return bars;
}

/**
 * @param {Choice} choice
 * @param {Position} position
 * @param {(choice: Choice) => void} showChoice
 */
function entryOf(choice, position, showChoice) {
  const entry = fromTemplate("choice-template");
  const cost = choice.cost > 0 ? points(-choice.cost) : `${counted(Number(choice.cards.toFixed(1)), "card")} more`;
  setText(find("strong", entry), `Move ${choice.index + 1}: ${cost}`);
  setText(
    find("span", entry),
    `Better to ${describeAdvice(choice.better, position)} than to ${describeAdvice(choice.played, position)}. ${choice.reason}.`,
  );
  find("button", entry).addEventListener("click", () => showChoice(choice));
  return entry;
}
