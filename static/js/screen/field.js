// The whole field of a large race as one chart: every racer is an avatar that runs from left to right.

/** @import {Player} from "../shared/types.js" */

import { showAvatar } from "../shared/avatars.js";
import { find, fromTemplate, setChildren } from "../shared/dom.js";
import { isRacer } from "../shared/roomstate.js";
import { CARDS_TO_CLEAR } from "../shared/rules.js";

// Neighbours on one count are nudged apart by steps of the golden ratio, so that they do not hide each other.
const SPREAD = 0.618034;

/** @type {Map<string, HTMLElement>} */
let runners = new Map();

/** @param {Player[]} players */
export function showField(players) {
  const racers = players.filter(isRacer);
  runners = new Map(
    racers.map(({ id, avatar, left, status }, index) => {
      const runner = runners.get(id) ?? fromTemplate("runner-template");
      showAvatar(runner, avatar);
      runner.classList.toggle("stopped", status !== "playing" && status !== "won");
      runner.style.setProperty("--cleared", String(1 - left / CARDS_TO_CLEAR));
      runner.style.setProperty("--across", String(index / (racers.length - 1)));
      runner.style.setProperty("--nudge", String((index * SPREAD) % 1));
      return [id, runner];
    }),
  );
  find("#field").classList.toggle("packed", racers.length > 80);
  setChildren(find("#field"), [...runners.values()]);
}
