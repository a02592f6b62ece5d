// Words for the facts around the table: the deal, the clock, the tab's title and the notices of a race.

/** @import {Room} from "../shared/types.js" */

import { me, timesOutIdlers, viewOf } from "../shared/roomstate.js";
import { clockTime, isolated, joinWithDots } from "../shared/words.js";

const URGENT_MS = 20_000;
const HOUR_MS = 3_600_000;

/** @param {Room} room */
export function dealTag(room) {
  const isHelped = room.mode === "practice" && room.players.some(({ helped }) => helped);
  const deal = room.known_deal ? "known deal" : room.winnable ? "winnable" : "any shuffle";
  return joinWithDots([room.level, isHelped ? "assisted" : deal, room.relaxed && "relaxed"]);
}

/**
 * The settings of the next race, for those who cannot see the host's form.
 * @param {Room} room
 */
export function nextTerms({ next }) {
  return joinWithDots([
    `Level: ${next.level}`,
    next.relaxed ? "no clock" : `${clockTime(1000 * next.time_limit)} limit`,
    next.known_deal ? "known deal" : next.winnable ? "winnable deal" : "any shuffle",
    next.first_to > 0 && `first to ${next.first_to}`,
  ]);
}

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
 * The clock shows the time taken until the time limit is near, and then what remains.
 * @param {Room} room
 * @param {number} now on the server's clock
 * @param {number} taken
 */
export function clockOf({ starts_at = 0, ends_at = 0 }, now, taken) {
  const remaining = ends_at - Math.max(now, starts_at);
  if (remaining < URGENT_MS) {
    return { text: `Ends in ${Math.max(0, Math.ceil(remaining / 1000))}`, isUrgent: true };
  }
  return { text: taken < HOUR_MS ? clockTime(taken) : "", isUrgent: false };
}

/**
 * Warns those at the table. Everyone else reads it in the headline.
 * @param {Room | undefined} room
 */
export function lastCall(room) {
  return room?.ending && viewOf(room) === "play"
    ? "The host is ending the race. Play on until the clock runs out."
    : "";
}

/** @param {Room | undefined} room */
export function outageWords(room) {
  if (!room || viewOf(room) !== "play") {
    return "Connection lost. Reconnecting…";
  }
  return timesOutIdlers(room)
    ? "Connection lost. If it is not back in 15 seconds, you may be timed out."
    : "Connection lost. New moves count once it is back, if the game is still on.";
}

/**
 * What a hidden tab's title says to call its player to the table, if they are wanted there.
 * @param {Room} room
 */
export function callToTable(room) {
  if (viewOf(room) !== "play" || room.mode === "practice") {
    return "";
  }
  if (room.phase === "countdown") {
    return "The race is starting!";
  }
  return room.ending ? "The race is ending!" : "Your race is on!";
}

/**
 * A spectator's tab is named after the host, who may be renamed or replaced. A quick match has none.
 * @param {Room} room
 */
export function watchTitle(room) {
  const host = room.players.find(({ id }) => id === room.host);
  return host && !room.quick ? `Watch ${isolated(host.name)} play` : "Watch a quick match";
}
