// Chooses whose boards a spectator sees.

/** @import {Room, Send} from "../shared/types.js" */

import { isRacer, MAX_BOARDS, ranked } from "../shared/roomstate.js";

export class Following {
  /**
   * The racers whom the spectator picked. Leaders fill the rest of the boards.
   * @type {Set<string>}
   */
  picked = new Set();
  #asked = "";
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {string} player */
  toggle(player) {
    if (!this.picked.delete(player)) {
      this.picked.add(player);
    }
  }

  /** A new socket starts with no boards chosen, so the choice must be sent again. */
  disconnected() {
    this.#asked = "";
  }

  /**
   * Asks the server for the boards to show, and returns their players in the order to show them.
   * @param {Room} room
   */
  choose(room) {
    const leaders = ranked(room).filter(isRacer);
    const isPicked = (/** @type {{id: string}} */ { id }) => Number(this.picked.has(id));
    const chosen = [...leaders].sort((a, b) => isPicked(b) - isPicked(a)).slice(0, MAX_BOARDS);
    const ids = chosen.map(({ id }) => id).sort();
    if (leaders.length > MAX_BOARDS && ids.join() !== this.#asked) {
      this.#asked = ids.join();
      this.#send({ type: "follow", ids });
    }
    // Boards stay in place during a race, so that they are easy to follow. Only the standings are reordered.
    const seats = (room.phase === "finished" ? leaders : room.players).filter((player) => chosen.includes(player));
    return seats.sort((a, b) => isPicked(b) - isPicked(a));
  }
}
