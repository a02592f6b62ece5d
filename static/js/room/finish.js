// The end of a race: the podium, your own place, and the cup so far.

/** @import {Room} from "../shared/types.js" */

import { cupTable, ownCupStanding, roundName } from "../shared/cup.js";
import { showCupTable } from "../shared/cuptable.js";
import { find, setText } from "../shared/dom.js";
import { showPodium } from "../shared/podium.js";
import { me, viewOf } from "../shared/roomstate.js";
import { ownPlace } from "../shared/verdict.js";

/** @param {Room} room */
export function showFinish(room) {
  const isWinner = viewOf(room) === "results" && hasWon(room);
  const own = ownPlace(room);
  // The title tells a winner their place.
  const inRace = own && !isWinner ? `You came ${own.place} of ${own.field}` : "";
  const inCup = ownCupStanding(room);
  setText(find("#your-place"), room.cup?.over ? (isWinner ? "" : inCup) : inRace);
  setText(find("#own-cup"), room.cup?.over ? "" : inCup);
  find(".headline").classList.toggle("won", isWinner);
  find(".headline").classList.toggle("with-podium", showPodium(room));

  const table = cupTable(room);
  find("#cup").hidden = table.length === 0;
  setText(find("#cup-title"), room.cup?.over ? "The cup" : `Cup: ${roundName(room).toLowerCase()}`);
  showCupTable(table, room);
}

/** @param {Room} room */
function hasWon(room) {
  const you = me(room);
  if (!you || room.cup?.over) {
    return room.champion !== undefined && room.champion === room.you;
  }
  return ownPlace(room) ? you.place === 1 && room.players.some(({ place = 0 }) => place > 1) : you.status === "won";
}
