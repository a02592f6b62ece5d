// A recorded game laid out in time: every racer's board after every move, in one order.

/** @import {GameRecord, Position, Result, ShownStatus} from "../shared/types.js" */

import { applyMove, CARDS_TO_CLEAR } from "../shared/rules.js";

// A longer pause is shown as this long, so that a game left overnight can still be watched.
const LONGEST_PAUSE_MS = 10_000;

/**
 * One moment. `at` is its net time in the game, and `x` its place along the replay, which strictly grows.
 * @typedef {object} Moment
 * @property {number} at
 * @property {number} x
 * @property {number[]} made how many moves each racer has made
 * @property {boolean[]} stopped whether each racer's game has ended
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
 * Returns a moment of the store's clock on a racer's net clock, by which they were placed. A record holds only
 * their whole credit, so it is spread evenly up to the move that reached their count, and is exact for that move.
 * @param {{time: number, credit?: number}} racer
 * @param {number} at
 */
function netTime({ time, credit = 0 }, at) {
  return credit > 0 && at < time + credit ? Math.round((at * time) / (time + credit)) : at - credit;
}

/**
 * Returns what a racer did, in order. Resigning or running out of time comes after the last move, at its own time.
 * @param {Result} player
 * @param {number} racer
 */
function eventsOf(player, racer) {
  const { moves, status, stopped_at } = player;
  const events = moves.map(({ at }, index) => ({ racer, at: netTime(player, at), made: index + 1, stopped: false }));
  const last = events.at(-1);
  if (status === "resigned" || status === "timeout") {
    events.push({ racer, at: Math.max(netTime(player, stopped_at), last?.at ?? 0), made: moves.length, stopped: true });
  } else if (last) {
    last.stopped = true;
  }
  return events;
}

/**
 * @param {Result} racer
 * @param {boolean} hasStopped whether their game has ended by the moment that is shown
 * @returns {ShownStatus}
 */
export function shownStatus({ status, removed }, hasStopped) {
  if (!hasStopped) {
    return "playing";
  }
  return removed ? "removed" : status;
}

/**
 * Returns the opening, then one moment for each move, resignation and timeout of any racer.
 * @param {GameRecord} game
 */
export function momentsOf({ players }) {
  /** @type {Moment[]} */
  const moments = [{ at: 0, x: 0, made: players.map(() => 0), stopped: players.map(() => false) }];
  for (const { racer, at, made, stopped } of players.flatMap(eventsOf).sort((a, b) => a.at - b.at)) {
    const last = moments[moments.length - 1];
    const pause = Math.min(LONGEST_PAUSE_MS, Math.max(1, at - last.at));
    const moment = { at, x: last.x + pause, made: [...last.made], stopped: [...last.stopped] };
    moment.made[racer] = made;
    moment.stopped[racer] = stopped;
    moments.push(moment);
  }
  return moments;
}

/**
 * Returns the index of the last moment that passes a test, which must hold up to some moment and never after.
 * @param {Moment[]} moments
 * @param {(moment: Moment) => boolean} holds
 */
export function lastMomentWhere(moments, holds) {
  const next = moments.findIndex((moment) => !holds(moment));
  return (next < 0 ? moments.length : next) - 1;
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
