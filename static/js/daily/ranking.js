// Works out a reader's place from the scores that everyone is sent.

/** @typedef {{total: number, scores: number[]}} Ranking `scores` are the lowest, in order, and the lowest is best. */

/**
 * Returns nothing if the score is not among those sent: it is too far down, or newer than they are.
 * @param {number} score
 * @param {Ranking} ranking
 */
export function placeOf(score, { scores }) {
  const index = scores.indexOf(score);
  return index < 0 ? undefined : index + 1;
}
