// Chooses what the watch page shows next, and says what it is.

/** @import {Room} from "../shared/types.js" */
/** @import {Recording} from "./recording.js" */

import { isRacer, ranked } from "../shared/roomstate.js";
import { clockTime, joinWithDots, nameOf } from "../shared/words.js";

/** @typedef {"live" | Recording["kind"]} Kind */

/**
 * Returns the best recording that has not been shown. The last on offer is an exhibition, which is soon replaced.
 * @param {Recording[]} offered best first
 * @param {Set<string>} shown the IDs of games
 */
export function nextRecording(offered, shown) {
  return offered.find(({ record }) => !shown.has(record.id)) ?? offered.at(-1);
}

/**
 * @param {Kind} kind
 * @param {Room} room
 */
export function aboutOf(kind, { fair }) {
  const fairness =
    " So that no racer can peek, boards are held back to the slowest person’s row, and chances to the row before.";
  return {
    live: `This race is being played right now.${fair ? fairness : ""}`,
    rerun: "No public race is on, so this is a recording of a recent one.",
    exhibition: "No public race is on, so our bots are playing each other.",
  }[kind];
}

/**
 * Names the racers, or once the race is over its winner.
 * @param {Room} room
 * @param {number} [field] how many raced, if the room holds only the leaders
 */
export function titleOf(room, field) {
  const dealtIn = room.players.filter(isRacer);
  const racers = dealtIn.length > 0 ? dealtIn : room.players.filter(({ connected }) => connected);
  if (room.phase === "finished" && dealtIn.length > 0) {
    return resultOf(room);
  }
  const count = field ?? racers.length;
  if (count === 0 || room.phase === "lobby") {
    return "The racers have left";
  }
  if (count > 2 || count > racers.length) {
    return `${count} racers, one deal`;
  }
  return count === 1 ? `${nameOf(racers[0])}, playing alone` : racers.map(nameOf).join(" against ");
}

/** @param {Room} room */
function resultOf(room) {
  const [winner, second] = ranked(room).filter(isRacer);
  if (second?.place === winner.place) {
    return "A tie for first place";
  }
  const verb = second ? "wins" : "finishes";
  if (winner.left > 0) {
    return `${nameOf(winner)} ${verb} with ${winner.left} left`;
  }
  return room.relaxed ? `${nameOf(winner)} clears the table` : `${nameOf(winner)} ${verb} in ${clockTime(winner.time)}`;
}

/** @param {Room} room */
export function factsOf({ level, audience }) {
  return joinWithDots([
    `${level[0].toUpperCase()}${level.slice(1)} level`,
    audience > 1 && `${audience}\u00a0watching`,
  ]);
}
