// Leads someone who follows the best game on to the next, once there is nothing more to see in this room.

/** @import {Room} from "../shared/types.js" */

import { isDeserted } from "../shared/roomstate.js";

// This is long enough to read a result, and for a racer who only reloaded to come back.
const LINGER_MS = 5000;

export class Onward {
  #leave;
  /** @type {number | undefined} */
  #timer;

  /** @param {() => void} leave */
  constructor(leave) {
    this.#leave = leave;
  }

  /** @param {Room | undefined} room is undefined once the room is closed */
  consider(room) {
    if (!room || room.phase === "finished" || room.phase === "lobby" || isDeserted(room)) {
      this.#timer ??= setTimeout(this.#leave, LINGER_MS);
    } else {
      clearTimeout(this.#timer);
      this.#timer = undefined;
    }
  }
}
