// Holds back the end of a race while its bots and ghosts are fast-forwarded.

/** @import {Player, Room, ShownBoard} from "../shared/types.js" */

import { cutShort, FastForward } from "./fastforward.js";

const MOST_PLAYERS_FAST_FORWARDED = 50;

export class Ending {
  /** @type {Player[]} These are the bots and ghosts as they stood at the last message. */
  #before = [];
  /** @type {FastForward | undefined} */
  #fastForward;
  #hasAsked = false;

  /** Call this when another race begins. */
  reset() {
    this.#before = [];
    this.#fastForward = undefined;
    this.#hasAsked = false;
  }

  /**
   * Call this after every message.
   * @param {Room} room
   * @param {number} now on the server's clock
   */
  consider(room, now) {
    const runners = cutShort(this.#before, room.players);
    this.#before = room.players.filter(({ kind }) => kind).map((player) => ({ ...player }));
    // In a crowd, every phone would fetch a large game for the sake of a few lanes that most do not show.
    if (runners.length > 0 && room.players.length <= MOST_PLAYERS_FAST_FORWARDED) {
      this.#fastForward = new FastForward(runners, now - (room.starts_at ?? now), performance.now());
    }
    const fastForward = this.#fastForward;
    if (fastForward && room.game && !this.#hasAsked) {
      this.#hasAsked = true;
      fetch(`${document.body.dataset.base}/api/v1/games/${room.game}`)
        .then((response) => response.json())
        .then((game) => fastForward.begin(game, performance.now()))
        // Without the game, it soon gives way to the result.
        .catch(() => {});
    }
  }

  /**
   * Returns the room and boards to draw now. They are the true ones, unless a fast-forward is under way.
   * @param {Room} room
   * @param {Map<string, ShownBoard>} boards
   */
  shown(room, boards) {
    const frame = this.#fastForward?.frame(room, performance.now());
    if (!frame) {
      this.#fastForward = undefined;
      return { room, boards };
    }
    const ended = [...boards].filter(([player]) =>
      frame.room.players.some(({ id, status }) => id === player && status !== "playing"),
    );
    return { room: frame.room, boards: new Map([...ended, ...frame.boards]) };
  }
}
