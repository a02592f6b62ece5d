// The host's two buttons on a name: one replaces it, and the other removes its player.

import { find } from "./dom.js";

/**
 * @param {HTMLElement} holder
 * @param {string} name
 * @param {{rename: boolean, remove: boolean}} offered
 */
export function showNameButtons(holder, name, offered) {
  for (const [action, label] of /** @type {const} */ ([
    ["rename", `Replace the name ${name}`],
    ["remove", `Remove ${name}`],
  ])) {
    const button = find(`[data-action=${action}]`, holder);
    button.hidden = !offered[action];
    button.setAttribute("aria-label", label);
  }
}
