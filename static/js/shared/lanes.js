// Compares racers fairly, and chooses who gets a lane on the track.

/** @import {Player, Room, Standing} from "./types.js" */

import { isRacer, ranked } from "./roomstate.js";

/**
 * How many cards fewer a racer had than another, at the end of the last row that both have dealt past.
 * Dealing fast lowers a count, but gains nothing here. It is undefined until there is such a row.
 * @param {Standing} racer
 * @param {Standing} other
 */
export function gapOnSameRow({ splits: own = [] }, { splits: theirs = [] }) {
  const row = Math.min(own.length, theirs.length) - 1;
  return row < 0 ? undefined : theirs[row] - own[row];
}

/**
 * A racer's count at the end of a row, or their present count if they have not got that far.
 * @param {Standing} racer
 * @param {number} row from 1 to 13
 */
export function countAtRow({ splits = [], left }, row) {
  return splits[row - 1] ?? left;
}

/**
 * Whether a racer has the lower count, and not just by dealing faster.
 * @param {Standing} racer
 * @param {Standing} other
 */
export function leads(racer, other) {
  return racer.left < other.left && (gapOnSameRow(racer, other) ?? 0) >= 0;
}

/**
 * Returns the racers to show, top lane first. If all fit, each keeps their lane, and yours is next to your cards.
 * Otherwise they are the leaders, then you and your neighbours, by place.
 * @param {Room} room
 * @param {number} most at least 4
 * @returns {{racers: Player[], isWholeField: boolean}}
 */
export function chooseLanes(room, most) {
  const dealtIn = room.players.filter(isRacer);
  const field = dealtIn.length > 0 ? dealtIn : room.players.filter(({ connected }) => connected);
  if (field.length <= most) {
    return { racers: field.sort((a, b) => Number(a.id === room.you) - Number(b.id === room.you)), isWholeField: true };
  }
  const order = ranked(room).filter((player) => field.includes(player));
  const leaders = Math.min(3, most - 3);
  const around = most - leaders;
  const own = order.findIndex(({ id }) => id === room.you);
  const first = Math.max(leaders, Math.min(own - Math.floor(around / 2), order.length - around));
  return { racers: [...order.slice(0, leaders), ...order.slice(first, first + around)], isWholeField: false };
}
