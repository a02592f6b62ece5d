// The end of a race: the podium, your own place, and what the server has to say of your game.

/** @import {Room} from "../shared/types.js" */

import { showAvatar } from "../shared/avatars.js";
import { find, fromTemplate, setChildren, setText } from "../shared/dom.js";
import { isRacer, me, ranked } from "../shared/roomstate.js";
import { ordinal, timeOf } from "../shared/words.js";
import { ownPlace } from "./verdict.js";

const STEPS = 3;

/** @type {Map<string, HTMLElement>} */
let steps = new Map();
/** This is the game that #own-result is about. */
let askedAbout = "";

/** @param {Room} room */
export function showFinish(room) {
  const isOver = room.phase === "finished";
  const racers = isOver ? ranked(room).filter(isRacer) : [];
  const placed = racers.length > 1 ? racers.filter(({ place = 0 }) => place <= STEPS).slice(0, STEPS) : [];
  steps = new Map(placed.map(({ id }) => [id, steps.get(id) ?? fromTemplate("step-template")]));
  for (const [index, step] of [...steps.values()].entries()) {
    const racer = placed[index];
    showAvatar(step, racer.avatar);
    step.dataset.place = String(racer.place);
    setText(find(".name", step), racer.id === room.you ? "You" : racer.name);
    setText(find(".place", step), ordinal(racer.place ?? 0));
    setText(find(".result", step), racer.left === 0 ? "Cleared" : `${racer.left} left`);
    setText(find(".time", step), timeOf(racer, room));
  }
  setChildren(find("#podium"), [...steps.values()]);

  const own = ownPlace(room);
  const you = me(room);
  const hasWon = isOver && (own ? you?.place === 1 && racers.some(({ place }) => place !== 1) : you?.status === "won");
  // The title tells a winner, and the podium a tie.
  setText(find("#your-place"), own && !hasWon ? `You came ${own.place} of ${own.field}` : "");
  find(".headline").classList.toggle("won", hasWon);
  find(".headline").classList.toggle("with-podium", placed.length > 0);
  showOwnResult(you && isRacer(you) ? (room.game ?? "") : "");
}

/** @param {string} game is empty while you have no finished game here */
async function showOwnResult(game) {
  if (game === askedAbout) {
    return;
  }
  askedAbout = game;
  find("#own-result").replaceChildren();
  try {
    const response = game ? await fetch(`${document.body.dataset.base}/g/${game}/own`) : undefined;
    const markup = response?.ok ? await response.text() : "";
    if (game === askedAbout) {
      find("#own-result").innerHTML = markup;
    }
  } catch {
    // The network is down. The page is drawn again when it is back, and asks again.
    askedAbout = "";
  }
}
