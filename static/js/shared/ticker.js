// Shows the race's latest moment between the count and the clock, where it covers no card.

/** @import {Room, ShownBoard} from "./types.js" */

import { animate, find, setText } from "./dom.js";
import { Moments } from "./moments.js";
import { ranked } from "./roomstate.js";
import { playSound } from "./sounds.js";
import { say } from "./speech.js";

const SHOWN_MS = 4000;
// Two racers who keep passing each other would otherwise make a flicker of the line.
const READING_MS = 2000;

const moments = new Moments();
let shown = { kind: "", player: "", at: -Infinity };
let timer = 0;

/**
 * @param {Room} room
 * @param {Map<string, ShownBoard>} [boards] let a spectator be told of slips
 */
export function showMoments(room, boards = new Map()) {
  if (shown.kind === "lead" && ranked(room)[0]?.id !== shown.player) {
    // The lead has changed hands again, so the line is no longer true.
    shown = { kind: "", player: "", at: -Infinity };
    setText(find("#moment"), "");
  }
  const isBeingRead = performance.now() - shown.at < READING_MS;
  const moment = moments.next(room) ?? (isBeingRead ? undefined : moments.nextSlip(room, boards));
  if (!moment) {
    return;
  }
  const { kind, text, player } = moment;
  const line = find("#moment");
  if (isBeingRead && (kind !== "finish" || shown.kind === "finish")) {
    // An overtaking that has been reversed is no longer true.
    if (player.id === shown.player) {
      setText(line, "");
    }
    return;
  }
  shown = { kind, player: player.id, at: performance.now() };
  setText(line, text);
  line.dataset.colour = player.avatar.split("-")[0];
  animate(line, { transform: ["scale(0.8)", "none"] }, 200);
  clearTimeout(timer);
  timer = setTimeout(() => setText(line, ""), SHOWN_MS);
  if (kind === "overtake" || kind === "overtaken") {
    // Words would get in the way of hearing the cards, so these have a sound each.
    playSound(kind);
  } else {
    say(`${text}.`);
  }
}
