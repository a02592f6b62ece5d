// Fetches the ratings of the people in your room, for the list of players.

/** @import {Room} from "../shared/types.js" */

import { find, setText } from "../shared/dom.js";
import { me } from "../shared/roomstate.js";

// The server gives no ratings in a larger room.
const MOST_PLAYERS = 32;
// Friends who arrive together cost one request.
const SETTLE_MS = 300;
// A race's games have been rated by this long after its end.
const RATING_MS = 3000;

/** @type {{level?: string, ratings: Record<string, {rating: number, provisional: boolean} | undefined>}} */
let known = { ratings: {} };
/** This describes the room that was last asked about. */
let askedAbout = "";
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

/**
 * @param {Room} room
 * @param {() => void} redraw
 */
export function keepRatings(room, redraw) {
  const isWanted = me(room) && room.mode === "race" && room.players.length <= MOST_PLAYERS && room.phase !== "racing";
  const about = isWanted ? [room.level, room.game, ...room.players.map(({ id }) => id)].join() : askedAbout;
  if (about === askedAbout) {
    return;
  }
  const wait = askedAbout && room.phase === "finished" ? RATING_MS : SETTLE_MS;
  askedAbout = about;
  clearTimeout(timer);
  timer = setTimeout(async () => {
    try {
      const response = await fetch((find("#room").dataset.socket ?? "").replace(/\/ws\b.*/, "/ratings"));
      const answer = response.ok ? await response.json() : known;
      known = about === askedAbout ? answer : known;
      redraw();
    } catch {
      // The network is down. The room is sent again when it is back, and this asks again.
      askedAbout = "";
    }
  }, wait);
}

/**
 * Shows a player's rating, or nothing if they have none at the room's level.
 * @param {HTMLElement} badge
 * @param {string} player
 * @param {Room} room
 */
export function showRating(badge, player, room) {
  const found = known.level === room.level ? known.ratings[player] : undefined;
  setText(badge, found ? `${found.provisional ? "≈" : ""}${found.rating}` : "");
  badge.title = found?.provisional ? "Provisional rating at this level" : "Rating at this level";
}
