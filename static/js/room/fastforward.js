// When the last person finishes, the server runs the bots and ghosts to the end at once. This shows that
// part of the race in a few seconds, so that no one jumps from far behind to first.

/** @import {GameRecord, Player, Position, Result, Room, ShownBoard} from "../shared/types.js" */

import { positionsOf } from "../replay/timeline.js";
import { rowOf } from "../shared/rules.js";

const LONGEST_MS = 3500;
// If the finished game has not been fetched by then, the result is shown without more ado.
const PATIENCE_MS = 2500;

/**
 * Returns the bots and ghosts as they stood before a change that ran them to their end, if it did.
 * @param {Player[]} before
 * @param {Player[]} after
 */
export function cutShort(before, after) {
  if (after.some(({ status }) => status === "playing")) {
    return [];
  }
  return before.filter(
    ({ id, kind, status, left }) =>
      isStoredScript(kind) && status === "playing" && after.some((now) => now.id === id && now.left < left),
  );
}

/**
 * A group's members have games of their own, so the finished game has no moves of theirs to show.
 * @param {string | undefined} kind
 */
function isStoredScript(kind) {
  return kind === "bot" || kind === "ghost";
}

export class FastForward {
  #runners;
  #from;
  #madeAt;
  #beganAt = 0;
  /** @type {Map<string, Result & {positions: Position[]}> | undefined} */
  #games;

  /**
   * @param {Player[]} runners as they last stood
   * @param {number} from the time in the race at which they stood so
   * @param {number} now on any steady clock
   */
  constructor(runners, from, now) {
    this.#runners = runners;
    this.#from = from;
    this.#madeAt = now;
  }

  /**
   * Starts the runners. Until now they stand still.
   * @param {GameRecord} game
   * @param {number} now
   */
  begin({ players, rows }, now) {
    const games = players.filter(({ id }) => this.#runners.some((runner) => runner.id === id));
    this.#games = new Map(games.map((game) => [game.id, { ...game, positions: positionsOf(game, rows) }]));
    this.#beganAt = now;
  }

  /**
   * Returns the room and the runners' boards as they are to be shown, or nothing once it is over.
   * @param {Room} room
   * @param {number} now
   * @returns {{room: Room, boards: Map<string, ShownBoard>} | undefined}
   */
  frame(room, now) {
    const remaining =
      Math.max(this.#from + 1, ...[...(this.#games?.values() ?? [])].map((game) => game.stopped_at)) - this.#from;
    const share = this.#games ? (now - this.#beganAt) / Math.min(LONGEST_MS, remaining) : 0;
    if (share >= 1 || (!this.#games && now - this.#madeAt > PATIENCE_MS)) {
      return undefined;
    }
    const at = this.#from + share * remaining;
    const boards = new Map();
    const players = room.players.map((final) => {
      const runner = this.#runners.find(({ id }) => id === final.id);
      const game = this.#games?.get(final.id);
      const unplaced = { ...final, place: undefined, wins: 0 };
      if (!runner || (game && at >= game.stopped_at)) {
        return unplaced;
      }
      const position = game?.positions[game.moves.filter((move) => move.at <= at).length];
      if (position) {
        boards.set(final.id, position);
      }
      const row = position ? rowOf(position) : runner.row;
      return {
        ...unplaced,
        status: runner.status,
        left: position?.left ?? runner.left,
        row,
        splits: final.splits?.slice(0, (row ?? 1) - 1),
      };
    });
    return {
      room: {
        ...room,
        phase: "racing",
        fast_forward: true,
        may: [],
        game: undefined,
        champion: undefined,
        cup: undefined,
        players,
      },
      boards,
    };
  }
}
