// Sounds and animations mark the countdown, the start, a last call and a win.

/** @import {Room} from "../shared/types.js" */

import { celebrate } from "../shared/celebration.js";
import { me } from "../shared/roomstate.js";
import { playSound, prepareSounds } from "../shared/sounds.js";
import { say } from "../shared/speech.js";
import { counted } from "../shared/words.js";

let last = { race: -1, phase: "", status: "", count: 0, isEnding: false };

/**
 * Compares the room with the last call's. What had already happened when the page opened is left alone.
 * @param {Room} room
 * @param {number} now on the server's clock
 */
export function playCues(room, now) {
  const you = me(room);
  const count = room.phase === "countdown" ? Math.max(1, Math.ceil(((room.starts_at ?? 0) - now) / 1000)) : 0;
  const before = last;
  const isEnding = room.ending === true;
  last = { race: room.race, phase: room.phase, status: you?.status ?? "", count, isEnding };
  if (before.race < 0) {
    prepareSounds();
  }
  if (!you || before.race < 0) {
    return;
  }
  const wasPlaying = before.race === room.race && before.status === "playing";
  const isFirst = you.place === 1 && room.players.some(({ place = 0 }) => place > 1);
  const tookTheRace = before.phase === "racing" && room.phase === "finished" && (isFirst || room.champion === you.id);
  if (count > 0 && count !== before.count) {
    playSound("count");
    if (before.count === 0) {
      say(`The race starts in ${count}.`);
    }
  } else if (before.phase === "countdown" && room.phase === "racing") {
    playSound("go");
  } else if ((wasPlaying && you.status === "won") || tookTheRace) {
    celebrate();
  } else if (isEnding && !before.isEnding && you.status === "playing") {
    playSound("count");
    say(`The race ends in ${counted(Math.round(((room.ends_at ?? now) - now) / 1000), "second")}.`);
  }
}
