// Shows the connection's indicator, and the alert across the top of the page.

import { find, setText } from "../shared/dom.js";
import { sentence } from "../shared/words.js";

const FLASH_MS = 8000;
const STATE_WORDS = { live: "Live", reconnecting: "Reconnecting", closed: "Disconnected" };

// The notice of an outage lasts as long as the outage. A flash covers it for a few seconds.
let outageNotice = "";
let flash = "";
let flashTimer = 0;

function showAlert() {
  setText(find("#alert"), flash || outageNotice);
  find("#alert").hidden = !(flash || outageNotice);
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
 * @param {boolean} isPlaying whether the viewer can be making moves
 */
export function showConnection(state, reason, isPlaying) {
  const indicator = find("#connection");
  const usual = isPlaying
    ? "Connection lost. New moves count once it is back, if the game is still on."
    : "Connection lost. Reconnecting…";
  outageNotice = state !== "reconnecting" ? "" : reason ? sentence(reason) : usual;
  if (indicator.dataset.state !== state) {
    flash = "";
  }
  showAlert();
  indicator.dataset.state = state;
  setText(indicator, STATE_WORDS[state]);
}
