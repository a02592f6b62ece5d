// Turns a large room's compact changes into the messages that a small room sends, so that pages know only those.

/** @import {Message, Player, Room} from "./types.js" */

/**
 * A seat is an index into the room's players. A count is a seat, `left`, `time`, `credit`, and then any new splits.
 * @typedef {{type: "changes", counts?: number[][], seats?: Record<string, Player>}} Changes
 */

export class Expander {
  /**
   * This copy shares nothing that a page may change.
   * @type {Room | undefined}
   */
  #room;

  /**
   * Give this every message of a socket, in order.
   * @param {Message | Changes} message
   * @param {number} now on the server's clock
   * @returns {Message}
   */
  expand(message, now) {
    if (message.type === "changes") {
      // The server sends a room before any changes to it.
      return applyChanges(/** @type {Room} */ (this.#room), message, now);
    }
    if (message.type === "room") {
      this.#room = copyOf(message);
    } else if (message.type === "audience" && this.#room) {
      this.#room.audience = message.audience;
    }
    return message;
  }
}

/**
 * @param {Room} room
 * @param {Changes} changes
 * @param {number} now
 * @returns {Message}
 */
function applyChanges(room, { counts = [], seats }, now) {
  const movers = counts.map(([seat, left, time, credit, ...added]) => {
    const racer = Object.assign(room.players[seat], { left, time, credit });
    if (added.length > 0) {
      racer.splits = [...(racer.splits ?? []), ...added];
      racer.row = racer.splits.length + 1;
    }
    return { ...racer };
  });
  if (!seats) {
    return { type: "progress", race: room.race, players: movers };
  }
  Object.assign(room.players, seats);
  return { ...copyOf(room), now };
}

/** @param {Room} room */
function copyOf(room) {
  return { ...room, players: room.players.map((player) => ({ ...player })) };
}
