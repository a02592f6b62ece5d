// Plays a recorded race back as the room and boards that a spectator of it would have been sent.

/** @import {GameRecord, Player, Room, RowChances, ShownBoard} from "../shared/types.js" */

import { lastMomentWhere, momentsOf, positionsOf } from "../replay/timeline.js";
import { rowOf } from "../shared/rules.js";

/**
 * @typedef {object} Recording
 * @property {"rerun" | "exhibition"} kind
 * @property {GameRecord & {relaxed?: boolean}} record
 * @property {number} racers how many there were, of whom the record may hold only the leaders
 * @property {RowChances[][]} row_chances for each of the game's players
 */

// A watcher is not kept waiting while a racer idles, and still sees each move of a program that raced.
const LONGEST_PAUSE_MS = 2000;
const SHORTEST_PAUSE_MS = 40;

// The ticker starts afresh when the race's number changes. No live race has a negative one.
let played = 1;

export class Playback {
  recording;
  #race = -++played;
  #positions;
  #moments;

  /** @param {Recording} recording */
  constructor(recording) {
    const { record: game } = recording;
    this.recording = recording;
    this.#positions = game.players.map((racer) => positionsOf(racer, game.rows));
    this.#moments = momentsOf(game);
    this.#moments.forEach((moment, index, moments) => {
      const before = moments[index - 1];
      moment.x = before ? before.x + Math.min(LONGEST_PAUSE_MS, Math.max(SHORTEST_PAUSE_MS, moment.at - before.at)) : 0;
    });
  }

  /** How long it takes to play, in milliseconds. */
  get length() {
    return this.#moments[this.#moments.length - 1].x;
  }

  /** A point at which cards are on the table and the next is about to move. */
  get opening() {
    return Math.max(0, this.#moments[Math.min(8, this.#moments.length >> 2)].x - 300);
  }

  /**
   * `step` changes whenever the room or the boards do, and `clock` is the race's own time.
   * @param {number} elapsed milliseconds of playing
   */
  frame(elapsed) {
    const step = lastMomentWhere(this.#moments, ({ x }) => x <= elapsed);
    const { at, x, made, stopped } = this.#moments[step];
    const next = this.#moments[step + 1];
    const { record: game, row_chances } = this.recording;
    /** @type {Map<string, ShownBoard>} */
    const boards = new Map();
    /** @type {Player[]} */
    const players = game.players.map((racer, index) => {
      const seen = this.#positions[index].slice(0, made[index] + 1);
      const position = seen[made[index]];
      const row = rowOf(position);
      boards.set(racer.id, { ...position, last_row: row_chances[index][row - 2] });
      return {
        ...racer,
        left: position.left,
        status: stopped[index] ? racer.status : "playing",
        time: stopped[index] ? racer.time : (racer.moves[made[index] - 1]?.at ?? 0),
        place: next ? undefined : racer.place,
        row,
        splits: seen.filter((board, n) => seen[n + 1]?.stock < board.stock).map(({ left }) => left),
        connected: true,
        ready: false,
        wins: 0,
      };
    });
    const { level, relaxed } = game;
    const room = /** @type {Room} */ ({
      race: this.#race,
      phase: next ? "racing" : "finished",
      level,
      relaxed,
      players,
    });
    return { step, room, boards, clock: next ? Math.min(next.at, at + elapsed - x) : at };
  }
}
