// Shows a live room on the watch page, as one of its spectators.

/** @import {Board, Message, Room} from "../shared/types.js" */

import { Following } from "../room/following.js";
import { Onward } from "../room/onward.js";
import { clockOf, netTime, startsIn } from "../shared/clock.js";
import { Connection } from "../shared/connection.js";
import { applyProgress } from "../shared/roomstate.js";
import { announce, showRace, showTime } from "./stage.js";

export class LiveShow {
  code;
  #connection;
  #following;
  #onward;
  /** @type {Room | undefined} */
  #room;
  /** @type {Map<string, Board>} */
  #boards = new Map();
  #hasNews = false;
  #isConnected = false;

  /**
   * @param {string} code the room's watch code
   * @param {() => void} ended is called once there is nothing more to see
   */
  constructor(code, ended) {
    this.code = code;
    this.#onward = new Onward(ended);
    // A room that never answers is given up too.
    this.#onward.consider(undefined);
    this.#connection = new Connection(`${document.body.dataset.base}/api/v1/rooms/${code}/ws?watch=1`, {
      message: (message) => this.#receive(message),
      state: (state) => this.#connectionChanged(state),
    });
    this.#following = new Following(this.#connection.send);
  }

  stop() {
    this.#connection.close();
  }

  draw() {
    const room = this.#room;
    if (!room) {
      return;
    }
    if (this.#hasNews) {
      this.#hasNews = false;
      showRace(room, this.#boards, this.#following.choose(room));
    }
    const now = this.#connection.now();
    if (this.#isConnected) {
      showTime(room.phase === "racing" ? clockOf(room, now, netTime(room, now)).text : "", startsIn(room, now));
    } else {
      showTime("Offline");
    }
  }

  /** @param {"live" | "reconnecting" | "closed"} state */
  #connectionChanged(state) {
    this.#isConnected = state === "live";
    if (state === "reconnecting") {
      this.#following.disconnected();
    } else if (state === "closed") {
      this.#onward.consider(undefined);
    }
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "room") {
      if (message.commitment !== this.#room?.commitment || message.race !== this.#room?.race) {
        this.#boards.clear();
        announce("live", `/r/${this.code}/watch`, "Open this room");
      }
      this.#room = message;
    } else if (message.type === "board" && message.race === this.#room?.race) {
      this.#boards.set(message.player, message);
    } else if (message.type === "progress") {
      applyProgress(this.#room, message);
    } else if (message.type === "audience" && this.#room) {
      this.#room.audience = message.audience;
    }
    this.#hasNews = true;
    this.#onward.consider(this.#room);
  }
}
