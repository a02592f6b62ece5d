// A recorded game laid out in time: every racer's board after every move, in one order.

/** @import {GameRecord, Position, Result} from "../shared/types.js" */

import { applyMove, CARDS_TO_CLEAR } from "../shared/rules.js";

// A longer pause is shown as this long, so that a game left overnight can still be watched.
const LONGEST_PAUSE_MS = 10_000;

/**
 * One moment. `at` is its time in the game, and `x` its place along the replay, which strictly grows.
 * @typedef {object} Moment
 * @property {number} at
 * @property {number} x
 * @property {number[]} made how many moves each racer has made
 */

/**
 * A racer's board before the first move and after each.
 * @param {Result} racer
 * @param {string[][]} rows
 */
export function positionsOf(racer, rows) {
  /** @type {Position[]} */
  const standing = [{ piles: rows[0].map((card) => [card]), stock: CARDS_TO_CLEAR, left: CARDS_TO_CLEAR }];
  const positions = [...standing];
  for (const { move } of racer.moves) {
    const present = standing[standing.length - 1];
    if (move === "u") {
      standing.pop();
    } else {
      standing.push(applyMove(present, move, rows[1 + (CARDS_TO_CLEAR - present.stock) / 4]));
    }
    positions.push(standing[standing.length - 1]);
  }
  return positions;
}

/**
 * The opening, then one moment for each move of any racer.
 * @param {GameRecord} game
 */
export function momentsOf(game) {
  const moves = game.players.flatMap((player, racer) => player.moves.map(({ at }) => ({ at, racer })));
  /** @type {Moment[]} */
  const moments = [{ at: 0, x: 0, made: game.players.map(() => 0) }];
  for (const { at, racer } of moves.sort((a, b) => a.at - b.at)) {
    const last = moments[moments.length - 1];
    const pause = Math.min(LONGEST_PAUSE_MS, Math.max(1, at - last.at));
    moments.push({ at, x: last.x + pause, made: last.made.with(racer, last.made[racer] + 1) });
  }
  return moments;
}

/**
 * The points of a line that steps from value to value, in a chart 100 wide and 100 high.
 * @param {Moment[]} moments
 * @param {(moment: Moment) => number} shareAt from 0 at the bottom to 1 at the top
 */
export function steppedLine(moments, shareAt) {
  const width = moments[moments.length - 1].x || 1;
  let height = 100 - 100 * shareAt(moments[0]);
  const points = [`0,${height}`];
  for (const moment of moments) {
    const next = 100 - 100 * shareAt(moment);
    if (next !== height) {
      const x = (100 * moment.x) / width;
      points.push(`${x},${height}`, `${x},${next}`);
      height = next;
    }
  }
  return [...points, `100,${height}`].join(" ");
}
