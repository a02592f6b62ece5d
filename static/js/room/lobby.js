// Runs the warm-up while you wait in a lobby, and tells the room whether it is still teaching you.

/** @import {Table} from "../table/table.js" */
/** @import {Level, Room, Send} from "../shared/types.js" */

import { find } from "../shared/dom.js";
import { me, viewOf } from "../shared/roomstate.js";
import { hasLessonsLeft } from "../table/guide.js";

export class Lobby {
  #table;
  #send;
  /** @type {Room | undefined} */
  #room;
  /** @type {Level | undefined} This is the level of the warm-up, while there is one. */
  #level;
  /** @type {boolean | undefined} This is what the room was last told. It keeps two tabs from contradicting each other for ever. */
  #told;

  /**
   * @param {Table} table
   * @param {Send} send
   */
  constructor(table, send) {
    this.#table = table;
    this.#send = send;
    table.onMove = () => this.#report();
    find("#warm-up-again").addEventListener("click", () => this.#level && table.warmUp(this.#level));
  }

  /**
   * @param {Room} room
   * @param {boolean} wasCleared whether the table has just been reset
   */
  show(room, wasCleared) {
    this.#room = room;
    const level = viewOf(room) === "lobby" && me(room) ? room.level : undefined;
    if (level && (level !== this.#level || wasCleared)) {
      this.#table.warmUp(level);
    }
    this.#level = level;
    find("#room").classList.toggle("warming-up", level !== undefined);
    this.#report();
  }

  #report() {
    if (!this.#room || !this.#level || this.#room.you === this.#room.host) {
      return;
    }
    const learning = hasLessonsLeft(this.#level);
    const isKnown = learning === this.#told || learning === Boolean(me(this.#room)?.learning);
    if (isKnown || this.#send({ type: "learning", learning })) {
      this.#told = learning;
    }
  }
}
