// Shows the connection's indicator, and the alert across the top of the page.

/** @import {Room} from "../shared/types.js" */

import { find, setText } from "../shared/dom.js";
import { sentence } from "../shared/words.js";
import { outageWords } from "./facts.js";

const FLASH_MS = 8000;
const STATE_WORDS = { live: "Live", reconnecting: "Reconnecting", closed: "Disconnected" };

// A warning and the notice of an outage last as long as their causes. A flash covers them for a few seconds.
let warning = "";
let outageNotice = "";
let flash = "";
let flashTimer = 0;

function showAlert() {
  const text = flash || outageNotice || warning;
  setText(find("#alert"), text);
  find("#alert").hidden = !text;
}

/** @param {string} text is empty once there is nothing to warn of */
export function showWarning(text) {
  if (text !== warning) {
    warning = text;
    // An old flash must not hide a new warning.
    flash = text ? "" : flash;
    showAlert();
  }
}

/** @param {string} text */
export function flashAlert(text) {
  clearTimeout(flashTimer);
  flash = text;
  flashTimer = text ? setTimeout(() => flashAlert(""), FLASH_MS) : 0;
  showAlert();
}

/**
 * @param {keyof typeof STATE_WORDS} state
 * @param {string | undefined} reason the server's, if it gave one
 * @param {Room | undefined} room
 */
export function showConnection(state, reason, room) {
  const indicator = find("#connection");
  outageNotice = state !== "reconnecting" ? "" : reason ? sentence(reason) : outageWords(room);
  if (indicator.dataset.state !== state) {
    flash = "";
  }
  showAlert();
  indicator.dataset.state = state;
  setText(indicator, STATE_WORDS[state]);
}
