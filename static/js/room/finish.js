// The end of a race: the podium, your own place, the cup so far, and what the server has to say of your game.

/** @import {Room} from "../shared/types.js" */

import { cupTable, ownCupStanding, roundName } from "../shared/cup.js";
import { showCupTable } from "../shared/cuptable.js";
import { find, setText } from "../shared/dom.js";
import { showPodium } from "../shared/podium.js";
import { isRacer, me, viewOf } from "../shared/roomstate.js";
import { ownPlace } from "../shared/verdict.js";

const TURN_MS = 25;

/** This is the game that #own-result is about. */
let askedAbout = "";

/** @param {Room} room */
export function showFinish(room) {
  const you = me(room);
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
  showCupTable(table, room.you);
  showOwnResult(you && isRacer(you) ? (room.game ?? "") : "", room.players.length);
}

/** @param {Room} room */
function hasWon(room) {
  const you = me(room);
  if (!you || room.cup?.over) {
    return room.champion !== undefined && room.champion === room.you;
  }
  return ownPlace(room) ? you.place === 1 && room.players.some(({ place = 0 }) => place > 1) : you.status === "won";
}

/**
 * @param {string} game is empty while you have no finished game here
 * @param {number} players
 */
async function showOwnResult(game, players) {
  if (game === askedAbout) {
    return;
  }
  askedAbout = game;
  find("#own-result").replaceChildren();
  // The coach reviews each player's game, so a crowd takes turns to ask.
  await new Promise((done) => setTimeout(done, Math.random() * players * TURN_MS));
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
