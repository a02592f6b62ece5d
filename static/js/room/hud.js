// The facts around the table: level, audience, countdown, clock and the warning to a racer who stalls.

/** @import {Room, Status} from "../shared/types.js" */

import { clockOf, netTime, startsIn } from "../shared/clock.js";
import { find, setText } from "../shared/dom.js";
import { me } from "../shared/roomstate.js";
import { clockTime, END_BANNERS } from "../shared/words.js";
import { dealTag } from "./facts.js";

/** New credit lowers the net time. The clock then waits for it to catch up, and does not step back. */
let shown = { startsAt: 0, taken: 0 };

/** @param {Room} room */
export function showFacts(room) {
  setText(find("#level"), dealTag(room));
  find("#audience").hidden = room.audience === 0;
  setText(find("#spectators"), room.audience);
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
  const you = me(room);
  const stallsAt = you?.stalls_at;
  setText(
    find("#banner"),
    room.phase === "countdown" ? secondsUntil(room.starts_at) : (END_BANNERS[boardStatus ?? ""] ?? ""),
  );
  setText(find("#starts-in"), startsIn(room, now));
  find("#stall-warning").classList.toggle("shown", stallsAt !== undefined);
  setText(find("#stall"), stallsAt ? "Deal or clear a card soon, or you will be timed out" : "");
  setText(find("#stall-clock"), stallsAt ? secondsUntil(stallsAt) : "");

  const before = shown.startsAt === room.starts_at ? shown.taken : 0;
  shown = { startsAt: room.starts_at, taken: Math.max(before, netTime(room, now)) };
  const { text, isUrgent } = clockOf(room, now, shown.taken);
  if (you?.status === "won" && find("#room").dataset.view === "play") {
    setText(find("#clock"), clockTime(you.time));
  } else if (room.fast_forward) {
    setText(find("#clock"), "▸▸");
  } else if (room.phase !== "finished") {
    setText(find("#clock"), text);
    find("#clock").classList.toggle("urgent", isUrgent);
  }
}
