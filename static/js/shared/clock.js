// What a race's clock says.

/** @import {Room} from "./types.js" */

import { me } from "./roomstate.js";
import { clockTime } from "./words.js";

const URGENT_MS = 20_000;
const HOUR_MS = 3_600_000;

/**
 * Returns your net time so far, as a move made now would be timed. For anyone else it is the race's own time.
 * @param {Room} room
 * @param {number} now on the server's clock, as late as the last message from it
 */
export function netTime(room, now) {
  const { status, credit = 0, row = 1 } = me(room) ?? {};
  // `now` lags by the way here, and a move takes the way back. Together they use up one row's credit.
  const takenOff = status === "playing" ? credit - credit / row : 0;
  return Math.max(0, now - (room.starts_at ?? 0) - takenOff);
}

/**
 * The countdown in words, or nothing if there is none.
 * @param {Room} room
 * @param {number} now on the server's clock
 */
export function startsIn({ phase, starts_at = 0 }, now) {
  return phase === "countdown" ? `Starts in ${Math.max(1, Math.ceil((starts_at - now) / 1000))}` : "";
}

/**
 * The clock shows the time taken until the time limit is near, and then what remains.
 * @param {Room} room
 * @param {number} now on the server's clock
 * @param {number} taken
 */
export function clockOf({ starts_at = 0, ends_at = 0, ending }, now, taken) {
  const remaining = ends_at - Math.max(now, starts_at);
  if (ending || remaining < URGENT_MS) {
    return { text: `Ends in ${Math.max(0, Math.ceil(remaining / 1000))}`, isUrgent: true };
  }
  return { text: taken < HOUR_MS ? clockTime(taken) : "", isUrgent: false };
}
