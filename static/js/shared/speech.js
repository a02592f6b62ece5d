// Announces things to a screen reader.

import { find } from "./dom.js";

const LINES_KEPT = 6;

/**
 * Each line is a new element, so that the same words twice are read twice.
 * @param {string} text
 */
export function say(text) {
  // Nothing outside an open sheet is read, so each sheet has a log of its own.
  const log = document.querySelector("dialog[open] [role=log]") ?? find("#speech");
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.children.length > LINES_KEPT) {
    log.firstElementChild?.remove();
  }
}
