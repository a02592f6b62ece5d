// The moments of a race that should be felt: the countdown, the start, an overtaking and the end.

/** @import {Room} from "./types.js" */

import { celebrate } from "./celebration.js";
import { animate, find } from "./dom.js";
import { playSound, prepareSounds } from "./sounds.js";
import { say } from "./speech.js";
import { me, rivalsAhead } from "./story.js";

let last = { race: -1, phase: "", status: "", ahead: 0, count: 0 };

/**
 * Compares the room with the last call's. What had already happened when the page opened is left alone.
 * @param {Room} room
 * @param {number} now on the server's clock
 */
export function noticeMoments(room, now) {
  const you = me(room);
  const count = room.phase === "countdown" ? Math.max(1, Math.ceil(((room.starts_at ?? 0) - now) / 1000)) : 0;
  const before = last;
  last = { race: room.race, phase: room.phase, status: you?.status ?? "", ahead: rivalsAhead(room), count };
  if (before.race < 0) {
    prepareSounds();
  }
  if (!you || before.race < 0) {
    return;
  }
  const wasPlaying = before.race === room.race && before.status === "playing";
  const tookTheRace = before.phase === "racing" && you.place === 1 && room.players.some(({ place = 0 }) => place > 1);
  if (count > 0 && count !== before.count) {
    playSound("count");
    if (before.count === 0) {
      say(`The race starts in ${count}.`);
    }
  } else if (before.phase === "countdown" && room.phase === "racing") {
    playSound("go");
  } else if ((wasPlaying && you.status === "won") || (tookTheRace && you.status !== "won")) {
    celebrate();
  } else if (wasPlaying && you.status === "playing" && last.ahead !== before.ahead) {
    const gained = last.ahead < before.ahead;
    playSound(gained ? "overtake" : "overtaken");
    animate(
      find(".hud-count"),
      { boxShadow: [`0 0 0 4px var(${gained ? "--gold" : "--danger"})`, "0 0 0 14px transparent"] },
      900,
    );
  }
}
