// Draws the first three of a race, or of a cup that is over.

/** @import {Room} from "./types.js" */

import { showAvatar } from "./avatars.js";
import { cupTable } from "./cup.js";
import { find, fromTemplate, setChildren, setText } from "./dom.js";
import { isRacer, ranked } from "./roomstate.js";
import { counted, ordinal, timeOf } from "./words.js";

const STEPS = 3;

/** @type {Map<string, HTMLElement>} */
let steps = new Map();

/**
 * Returns whether there is a podium to show.
 * @param {Room} room
 */
export function showPodium(room) {
  const field = room.phase === "finished" || room.cup?.over ? fieldOf(room) : [];
  const placed = field.length > 1 ? field.filter(({ place }) => place <= STEPS).slice(0, STEPS) : [];
  steps = new Map(placed.map(({ id }) => [id, steps.get(id) ?? fromTemplate("step-template")]));
  for (const [index, step] of [...steps.values()].entries()) {
    const { id, name, avatar, place, result, time } = placed[index];
    showAvatar(step, avatar);
    step.dataset.place = String(place);
    setText(find(".name", step), id === room.you ? "You" : name);
    setText(find(".place", step), ordinal(place));
    setText(find(".result", step), result);
    setText(find(".time", step), time);
  }
  setChildren(find("#podium"), [...steps.values()]);
  return placed.length > 0;
}

/** @param {Room} room */
function fieldOf(room) {
  if (room.cup?.over) {
    return cupTable(room).map((row) => ({ ...row, result: counted(row.points, "point"), time: "" }));
  }
  return ranked(room)
    .filter(isRacer)
    .map((racer) => ({
      ...racer,
      place: racer.place ?? 0,
      result: racer.left === 0 ? "Cleared" : `${racer.left} left`,
      time: timeOf(racer, room),
    }));
}
