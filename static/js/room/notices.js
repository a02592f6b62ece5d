// The connection's indicator, and the alert across the top of the page.

import { find, setText } from "../shared/dom.js";
import { sentence } from "../shared/words.js";

const ALERT_MS = 5000;
const STATE_WORDS = { live: "Live", reconnecting: "Reconnecting", closed: "Disconnected" };

let timer = 0;

function showAlert(text = "") {
  clearTimeout(timer);
  setText(find("#alert"), text);
  find("#alert").hidden = !text;
}

/** @param {string} message from the server */
export function flashAlert(message) {
  showAlert(sentence(message));
  timer = setTimeout(showAlert, ALERT_MS);
}

/**
 * @param {keyof typeof STATE_WORDS} state
 * @param {string} [reason]
 */
export function showConnection(state, reason) {
  const indicator = find("#connection");
  if (state === "reconnecting") {
    showAlert(reason ? sentence(reason) : "Connection lost. Your moves are safe. Reconnecting…");
  } else if (indicator.dataset.state !== state) {
    showAlert();
  }
  indicator.dataset.state = state;
  setText(indicator, STATE_WORDS[state]);
}
