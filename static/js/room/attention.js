// Keeps a player from missing a race: the screen stays awake, and a hidden tab's title says when it starts or ends.

/** @import {Room} from "../shared/types.js" */

import { callToTable, watchTitle } from "./facts.js";

// A room in which nothing has happened for this long lets the screen sleep, to spare the battery.
const QUIET_MS = 10 * 60_000;

let usualTitle = document.title;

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
  if (room && !room.you) {
    usualTitle = `${watchTitle(room)} · Aces Up`;
  }
  const call = document.hidden && room && callToTable(room);
  const title = call ? `${call} · Aces Up` : usualTitle;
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
