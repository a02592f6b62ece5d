// Keeps a player from missing a race: the screen stays awake, and a hidden tab's title says when the race starts.

/** @import {Room} from "../shared/types.js" */

import { viewOf } from "../shared/roomstate.js";

// A room in which nothing has happened for this long lets the screen sleep, to spare the battery.
const QUIET_MS = 10 * 60_000;

const usualTitle = document.title;

/** @type {Room | undefined} */
let room;
let activeAt = 0;
let quietTimer = 0;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let wakeLock;

/**
 * Call this whenever something happens in the room. It must not wait for a frame, since a hidden tab draws none.
 * @param {Room | undefined} current is undefined once the room is closed
 */
export function holdAttention(current) {
  room = current;
  activeAt = Date.now();
  clearTimeout(quietTimer);
  quietTimer = setTimeout(update, QUIET_MS + 1000);
  update();
}

function update() {
  const isCalled = document.hidden && room !== undefined && viewOf(room) === "play" && room.mode !== "practice";
  const title = isCalled
    ? `${room?.phase === "countdown" ? "The race is starting!" : "Your race is on!"} · Aces Up`
    : usualTitle;
  if (document.title !== title) {
    document.title = title;
  }
  const isOver = room?.phase === "finished" && room.mode !== "race";
  keepAwake(room !== undefined && !isOver && !document.hidden && Date.now() - activeAt < QUIET_MS);
}

/** @param {boolean} isWanted */
function keepAwake(isWanted) {
  if (isWanted) {
    // There is no wake lock in older browsers or over plain HTTP, and a low battery may refuse one.
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = undefined;
  }
}

// The browser drops the lock of a hidden page, so it is asked for again on return.
document.addEventListener("visibilitychange", () => holdAttention(room));
