// Shows a player's picture in the markup of views/avatars.templ.

import { find } from "./dom.js";

/**
 * Sets the avatar inside an element, and gives the whole element the player's colour.
 * @param {HTMLElement} holder
 * @param {string} avatar such as "teal-fox"
 */
export function showAvatar(holder, avatar) {
  if (holder.dataset.avatar !== avatar) {
    const [colour, figure] = avatar.split("-");
    Object.assign(holder.dataset, { avatar, colour });
    find(".avatar", holder).dataset.colour = colour;
    find(".avatar use", holder).setAttribute("href", `#figure-${figure}`);
  }
}
