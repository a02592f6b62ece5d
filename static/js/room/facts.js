// Words for the facts around the table: the deal, the tab's title and the notices of a race.

/** @import {Room} from "../shared/types.js" */

import { roundName } from "../shared/cup.js";
import { timesOutIdlers, viewOf } from "../shared/roomstate.js";
import { clockTime, counted, isolated, joinWithDots } from "../shared/words.js";

/** @param {Room} room */
export function dealTag(room) {
  const isHelped = room.mode === "practice" && room.players.some(({ helped }) => helped);
  const deal = room.known_deal ? "known deal" : room.winnable ? "winnable" : "any shuffle";
  return joinWithDots([roundName(room), room.level, isHelped ? "assisted" : deal, room.relaxed && "relaxed"]);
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
    next.rounds > 0 && `a cup of ${counted(next.rounds, "round")}`,
    next.first_to > 0 && `first to ${next.first_to}`,
  ]);
}

/**
 * Warns those at the table. Everyone else reads it in the headline.
 * @param {Room | undefined} room
 */
export function lastCall(room) {
  if (!room?.ending || viewOf(room) !== "play") {
    return "";
  }
  const cause = room.ending_by === "clear" ? "Someone has cleared." : "The host is ending the race.";
  return `${cause} Play on until the clock runs out.`;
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
  if (room.host_name) {
    return `Watch ${isolated(room.host_name)}’s event`;
  }
  const host = room.players.find(({ id }) => id === room.host);
  return host && !room.quick ? `Watch ${isolated(host.name)} play` : "Watch a quick match";
}
