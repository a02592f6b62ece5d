// Announces things to a screen reader.

import { find } from "./dom.js";

const LINES_KEPT = 6;

/**
 * Each line is a new element, so that the same words twice are read twice.
 * @param {string} text
 */
export function say(text) {
  const log = find("#speech");
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.children.length > LINES_KEPT) {
    log.firstElementChild?.remove();
  }
}
