// Notices the moments of a race that are worth a line: a finish, a slip, an overtaking and a new leader.

/** @import {Player, Room, ShownBoard} from "./types.js" */

import { leads } from "./lanes.js";
import { isRacer, MAX_BOARDS, me, ranked } from "./roomstate.js";
import { clockTime, nameOf, percent } from "./words.js";

/** @typedef {{kind: "finish" | "slip" | "overtake" | "overtaken" | "lead", text: string, player: Player}} Moment */

// The coach's chances are estimates, so a slip must be large: it costs this much, and half of what there was.
const LEAST_SLIP = 0.25;
// With less than this left, the deal was thrown away.
const LEAST_HOPE = 0.05;

export class Moments {
  #race = "";
  /** @type {Map<string, string>} */
  #statuses = new Map();
  /**
   * Whether each rival led you, the last time that one of you clearly did.
   * @type {Map<string, boolean>}
   */
  #ledYou = new Map();
  #leader = "";
  /**
   * The latest row of each racer that has been judged.
   * @type {Map<string, number>}
   */
  #judged = new Map();

  /**
   * Returns the best moment since the last call, if there was one. What happened before the first call is no news.
   * @param {Room} room
   * @returns {Moment | undefined}
   */
  next(room) {
    const race = `${room.race} ${room.commitment}`;
    if (race !== this.#race) {
      [this.#race, this.#statuses, this.#ledYou, this.#leader] = [race, new Map(), new Map(), ""];
      this.#judged.clear();
    }
    const racers = ranked(room).filter(isRacer);
    const you = me(room);
    const finishes = racers.flatMap((racer) => this.#finish(racer, room, racers.length));
    const passes =
      you?.status === "playing" ? racers.flatMap((rival) => this.#pass(rival, you)) : this.#newLeader(racers);
    return finishes[0] ?? passes[0];
  }

  /**
   * Returns a racer's slip that has not been told, and keeps any others for later calls. Call it after `next`.
   * A slip is judged within one row, so no deal is to blame. It names the row, since boards can be held back.
   * @param {Room} room
   * @param {Map<string, ShownBoard>} boards
   * @returns {Moment | undefined}
   */
  nextSlip(room, boards) {
    for (const [id, { last_row }] of boards) {
      const { row = 0, before = 0, after = 0 } = last_row ?? {};
      const isNews = row > (this.#judged.get(id) ?? row);
      this.#judged.set(id, row);
      const player = room.players.find((racer) => racer.id === id && racer.status !== "won");
      if (player && isNews && before - after >= Math.max(LEAST_SLIP, after)) {
        const deed = after < LEAST_HOPE ? "threw the deal away" : "slipped";
        const text = `${nameOf(player)} ${deed} on row ${row}: chance ${percent(before)} to ${percent(after)}`;
        return { kind: "slip", text, player };
      }
    }
    return undefined;
  }

  /**
   * In a large race only a clear is news.
   * @param {Player} player
   * @param {Room} room
   * @param {number} field
   * @returns {Moment[]}
   */
  #finish(player, room, field) {
    const hasJustStopped = this.#statuses.get(player.id) === "playing" && player.status !== "playing";
    this.#statuses.set(player.id, player.status);
    if (!hasJustStopped || player.id === room.you || (field > MAX_BOARDS && player.status !== "won")) {
      return [];
    }
    /** @type {Record<string, string>} */
    const deeds = {
      won: room.relaxed ? "cleared the table" : `cleared in ${clockTime(player.time)}`,
      stuck: `is stuck on ${player.left}`,
    };
    const deed = deeds[player.status] ?? `stopped on ${player.left}`;
    return [{ kind: "finish", text: `${nameOf(player)} ${deed}`, player }];
  }

  /**
   * @param {Player} player
   * @param {Player} you
   * @returns {Moment[]}
   */
  #pass(player, you) {
    const before = this.#ledYou.get(player.id);
    // A final count can be passed whatever the rows say.
    const youLead = player.status === "playing" ? leads(you, player) : you.left < player.left;
    const now = youLead ? false : leads(player, you) || before;
    if (now === undefined || now === before) {
      return [];
    }
    this.#ledYou.set(player.id, now);
    if (before === undefined) {
      return [];
    }
    const text = now ? `${nameOf(player)} passed you` : `You passed ${nameOf(player)}`;
    return [{ kind: now ? "overtaken" : "overtake", text, player }];
  }

  /**
   * @param {Player[]} racers best first
   * @returns {Moment[]}
   */
  #newLeader([player, ...others]) {
    const former = others.find(({ id }) => id === this.#leader);
    if (!player || others.length === 0 || player.id === this.#leader || !leads(player, former ?? others[0])) {
      return [];
    }
    this.#leader = player.id;
    return former ? [{ kind: "lead", text: `${nameOf(player)} takes the lead`, player }] : [];
  }
}
