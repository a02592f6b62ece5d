// Shows a rerun or an exhibition on the watch page. It runs only while it is drawn, so a hidden tab does no work.

/** @import {Recording} from "./recording.js" */

import { clockTime } from "../shared/words.js";
import { Playback } from "./recording.js";
import { announce, showRace, showTime } from "./stage.js";

// This is long enough to read the result.
const LINGER_MS = 5000;
// A longer gap between two frames means that the tab was hidden.
const LONGEST_FRAME_MS = 500;

export class RecordedShow {
  isPaused = false;
  #playback;
  #ended;
  #elapsed;
  #drawnAt = performance.now();
  #step = -1;

  /**
   * @param {Recording} recording
   * @param {boolean} isFirst has it begin a little way in, so that a visitor finds cards moving
   * @param {() => void} ended
   */
  constructor(recording, isFirst, ended) {
    this.#playback = new Playback(recording);
    this.#ended = ended;
    this.#elapsed = isFirst ? this.#playback.opening : 0;
    if (recording.kind === "rerun") {
      announce("rerun", `/g/${recording.record.id}`, "Review this race");
    } else {
      announce("exhibition", "/rules", "How to play");
    }
  }

  /**
   * Takes up any new names of its racers.
   * @param {Recording[]} offered
   */
  rename(offered) {
    const fresh = offered.find(({ record }) => record.id === this.#playback.recording.record.id);
    if (fresh) {
      this.#playback.recording = fresh;
      this.#step = -1;
    }
  }

  draw() {
    const now = performance.now();
    this.#elapsed += this.isPaused ? 0 : Math.min(LONGEST_FRAME_MS, now - this.#drawnAt);
    this.#drawnAt = now;
    const { step, room, boards, clock } = this.#playback.frame(this.#elapsed);
    if (step !== this.#step) {
      this.#step = step;
      showRace(room, boards, room.players, this.#playback.recording.racers);
    }
    showTime(clockTime(clock));
    if (this.#elapsed > this.#playback.length + LINGER_MS) {
      this.#ended();
    }
  }
}
