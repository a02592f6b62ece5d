// The facts around the table: level, audience, field, countdown, clock and the warning to a racer who stalls.

/** @import {Room, Status} from "../shared/types.js" */

import { find, setChildren, setText } from "../shared/dom.js";
import { isRacer, me } from "../shared/roomstate.js";
import { CARDS_TO_CLEAR } from "../shared/rules.js";
import { END_BANNERS } from "../shared/words.js";
import { clockOf, dealTag } from "./facts.js";

// The standings always have room for this many racers.
const FEW_RACERS = 4;

/** @param {Room} room */
export function showFacts(room) {
  setText(find("#level"), dealTag(room));
  find("#audience").hidden = room.audience === 0;
  setText(find("#spectators"), room.audience);
  showField(room);
}

/**
 * The whole field as one strip, for races with more rivals than the standings have room for.
 * @param {Room} room
 */
function showField(room) {
  const field = find("#field");
  const racers = room.players.filter(isRacer);
  const marks = racers.map((racer, index) => {
    const mark = /** @type {HTMLElement} */ (field.children[index] ?? document.createElement("span"));
    mark.className = racer.id === room.you ? "own" : "";
    mark.style.setProperty("--cleared", String(1 - racer.left / CARDS_TO_CLEAR));
    return mark;
  });
  setChildren(field, marks);
  field.classList.toggle("crowded", racers.length > FEW_RACERS);
}

/**
 * @param {Room} room
 * @param {number} now on the server's clock
 * @param {Status} [boardStatus] in practice a board can be stuck while its game goes on
 */
export function showClock(room, now, boardStatus) {
  if (!room.starts_at || !room.ends_at) {
    return;
  }
  const secondsUntil = (/** @type {number} */ moment) => Math.max(1, Math.ceil((moment - now) / 1000));
  const stallsAt = me(room)?.stalls_at;
  setText(
    find("#banner"),
    room.phase === "countdown" ? secondsUntil(room.starts_at) : (END_BANNERS[boardStatus ?? ""] ?? ""),
  );
  find("#stall-warning").classList.toggle("shown", stallsAt !== undefined);
  setText(find("#stall"), stallsAt ? "Deal or clear a card soon, or you will be timed out" : "");
  setText(find("#stall-clock"), stallsAt ? secondsUntil(stallsAt) : "");
  if (room.phase === "finished") {
    return;
  }
  const { text, isUrgent } = clockOf(room, now);
  setText(find("#clock"), text);
  find("#clock").classList.toggle("urgent", isUrgent);
}
