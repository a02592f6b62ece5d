// Words for the facts around the table: the deal, the clock, the tab's title and the notices of a race.

/** @import {Room} from "../shared/types.js" */

import { timesOutIdlers, viewOf } from "../shared/roomstate.js";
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
 * The clock counts down in a timed race, and in any game whose end is near. Otherwise it counts up.
 * @param {Room} room
 * @param {number} now on the server's clock
 */
export function clockOf({ mode, relaxed, starts_at = 0, ends_at = 0 }, now) {
  const elapsed = Math.max(0, now - starts_at);
  const remaining = ends_at - starts_at - elapsed;
  const isUrgent = remaining < URGENT_MS;
  const timeTaken = elapsed < HOUR_MS ? clockTime(elapsed) : "";
  return { text: (mode === "race" && !relaxed) || isUrgent ? clockTime(remaining + 999) : timeTaken, isUrgent };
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
