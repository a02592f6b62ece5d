// The track: a lane for each racer, along which their avatar runs as they clear cards.

/** @import {Player, Room} from "./types.js" */

import { showAvatar } from "./avatars.js";
import { find, fromTemplate, setText, slideInto } from "./dom.js";
import { chooseLanes, countAtRow, gapOnSameRow } from "./lanes.js";
import { me, placesOf } from "./roomstate.js";
import { CARDS_TO_CLEAR } from "./rules.js";
import { clockTime, ordinal, STATUS_WORDS } from "./words.js";

export class Track {
  #root = find("#track");
  /** @type {Map<string, HTMLElement>} */
  #lanes = new Map();

  /**
   * @param {Room} room
   * @param {number} mostLanes
   */
  show(room, mostLanes) {
    const { racers, isWholeField } = chooseLanes(room, mostLanes);
    const places = placesOf(room);
    const own = me(room);
    const you = own?.status === "playing" || room.phase === "countdown" ? own : undefined;
    this.#lanes = new Map(racers.map(({ id }) => [id, this.#lanes.get(id) ?? fromTemplate("lane-template")]));
    const lanes = [...this.#lanes.values()];
    racers.forEach((racer, index) => {
      // Where everyone has a lane, the bars say enough, and a place by count alone would reward dealing fast.
      const place = isWholeField ? undefined : places.get(racer.id);
      setText(find(".place", lanes[index]), place ? ordinal(place) : "");
      fill(lanes[index], racer, you, room);
    });
    this.#root.classList.toggle("comparing", you !== undefined);
    this.#root.classList.toggle("roomy", racers.length <= 4);
    setText(find(".legend span", this.#root), isWholeField || places.size === 0 ? "" : `${places.size} racing`);
    slideInto(find("ol", this.#root), lanes);
  }

  /** @param {string} player */
  laneOf(player) {
    return this.#lanes.get(player);
  }
}

/** @param {number} left */
function shareCleared(left) {
  return 1 - left / CARDS_TO_CLEAR;
}

/**
 * @param {HTMLElement} lane
 * @param {Player} racer
 * @param {Player | undefined} you while you are playing
 * @param {Room} room
 */
function fill(lane, racer, you, room) {
  const isYou = racer.id === room.you;
  const gap = you && !isYou ? gapTo(racer, you) : undefined;
  showAvatar(lane, racer.avatar);
  Object.assign(lane.dataset, { status: racer.status, gap: Math.sign(gap ?? 0) });
  lane.classList.toggle("you", isYou);
  lane.classList.toggle("past-half", shareCleared(racer.left) > 0.5);
  lane.style.setProperty("--cleared", String(shareCleared(racer.left)));
  lane.style.setProperty("--compared", String(shareCleared(you?.row ? countAtRow(racer, you.row) : racer.left)));
  setText(find(".name", lane), isYou ? "You" : racer.name);
  setText(find(".count", lane), racer.left);
  setText(find(".row :last-child", lane), racer.row ?? "");
  setText(find(".gap", lane), gapInWords(gap));
  setText(find(".outcome", lane), outcomeOf(racer, room));
  lane.classList.toggle("stopped", outcomeOf(racer, room) !== "");
}

/**
 * On your own row, a rival's count can be compared as it stands.
 * @param {Player} rival
 * @param {Player} you
 */
function gapTo(rival, you) {
  return rival.row && rival.row === you.row ? you.left - rival.left : gapOnSameRow(rival, you);
}

/** @param {number | undefined} gap */
function gapInWords(gap) {
  if (gap === undefined) {
    return "";
  }
  return gap === 0 ? "level" : `${Math.abs(gap)} ${gap > 0 ? "ahead" : "behind"}`;
}

/**
 * What takes the place of the row, once a racer is no longer moving.
 * @param {Player} racer
 * @param {Room} room
 */
function outcomeOf({ status, time, connected, stalls_at }, { relaxed }) {
  if (status === "playing" && !connected) {
    return stalls_at ? "timing out" : "away";
  }
  return status === "won" && !relaxed ? clockTime(time) : STATUS_WORDS[status];
}
