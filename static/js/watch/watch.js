// The watch page: shows the best live race, or else a recording, and goes on to the next when one ends.

/** @import {Recording} from "./recording.js" */

import { find, setText } from "../shared/dom.js";
import { showParts } from "../shared/parts.js";
import { Subscription } from "../shared/subscription.js";
import { LiveShow } from "./liveshow.js";
import { nextRecording } from "./programme.js";
import { RecordedShow } from "./recordedshow.js";

/**
 * @typedef {{type: "page", parts: Record<string, string>, live: string[], still?: string[]}} Lists
 * @typedef {Lists | {type: "recordings", recordings: Recording[]} | {type: "alive"}} Update
 */

const FRAME_MS = 50;

/** @type {Lists} */
let lists = { type: "page", parts: {}, live: [] };
/** @type {Recording[]} */
let recordings = [];
/** @type {Set<string>} */
const shownGames = new Set();
/** @type {LiveShow | RecordedShow | undefined} */
let show;

/** @param {Update} update */
function receive(update) {
  if (update.type === "page") {
    lists = update;
  } else if (update.type === "recordings") {
    recordings = update.recordings;
    if (show instanceof RecordedShow) {
      show.rename(recordings);
    }
  }
  const hasOther = lists.live.length > 0 || recordings.length > 0;
  if (show instanceof LiveShow && lists.still?.includes(show.code) && hasOther) {
    endShow();
  } else {
    chooseShow();
  }
}

/** A live race takes over from a recording, but never from another live race. */
function chooseShow() {
  const recording = nextRecording(recordings, shownGames);
  if (lists.live.length > 0 && !(show instanceof LiveShow)) {
    show = new LiveShow(lists.live[0], endShow);
  } else if (!show && recording) {
    show = new RecordedShow(recording, shownGames.size === 0, endShow);
    shownGames.add(recording.record.id);
    setText(find("#pause"), "Pause");
  }
  showParts(lists.parts, leaveOutShownRace);
  find("#live-races").hidden = !find("#live-races").querySelector(".live-game");
}

function endShow() {
  if (show instanceof LiveShow) {
    const { code } = show;
    show.stop();
    // The list may not have caught up with the race's end.
    lists.live = lists.live.filter((other) => other !== code);
  }
  show = undefined;
  chooseShow();
}

/** @param {Element} part */
function leaveOutShownRace(part) {
  if (show instanceof LiveShow) {
    part.querySelector(`[id="/r/${show.code}/watch"]`)?.remove();
  }
}

function explainLoss() {
  if (find("#show").dataset.kind === "loading") {
    setText(find("#title"), "Cannot reach the races. Trying again…");
  }
}

find("#pause").addEventListener("click", () => {
  if (show instanceof RecordedShow) {
    show.isPaused = !show.isPaused;
    setText(find("#pause"), show.isPaused ? "Resume" : "Pause");
  }
});
new Subscription("/live/watch", receive, explainLoss);
setInterval(() => document.hidden || show?.draw(), FRAME_MS);
