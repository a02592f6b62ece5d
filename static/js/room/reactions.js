// Shows a player's emoji beside their name for a moment.

import { animate } from "../shared/dom.js";

const SHOWN_MS = 2500;

/**
 * @param {HTMLElement | undefined} row the player's lane, or their row in the list
 * @param {string} emoji
 */
export function showReaction(row, emoji) {
  const bubble = Object.assign(document.createElement("span"), { className: "reaction", textContent: emoji });
  row?.append(bubble);
  animate(bubble, { transform: ["scale(0)", "scale(1.4)", "none"] }, 300);
  setTimeout(() => bubble.remove(), SHOWN_MS);
}
