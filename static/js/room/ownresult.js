// Fetches what the server has to say of your finished game: a personal best, a daily's place, and the coach's advice.

/** @import {Room} from "../shared/types.js" */

import { find } from "../shared/dom.js";
import { me } from "../shared/roomstate.js";

// The coach reviews each player's game, so a crowd takes turns to ask.
const TURN_MS = 25;

/** This is the game that #own-result is about. */
let askedAbout = "";

/** @param {Room} room */
export async function showOwnResult(room) {
  const game = me(room)?.place ? (room.game ?? "") : "";
  if (game === askedAbout) {
    return;
  }
  askedAbout = game;
  find("#own-result").replaceChildren();
  await new Promise((done) => setTimeout(done, Math.random() * room.players.length * TURN_MS));
  try {
    const response =
      game && game === askedAbout ? await fetch(`${document.body.dataset.base}/g/${game}/own`) : undefined;
    const markup = response?.ok ? await response.text() : "";
    if (game === askedAbout) {
      find("#own-result").innerHTML = markup;
    }
  } catch {
    // The network is down. The page is drawn again when it is back, and asks again.
    askedAbout = "";
  }
}
