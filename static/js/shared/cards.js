// Card elements, cloned from the markup in views/cards.templ.

import { find, fromTemplate } from "./dom.js";

export function faceDownCard() {
  const element = fromTemplate("card-template");
  element.classList.add("face-down");
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} card
 */
export function showFace(element, card) {
  const [rank, suit] = card;
  element.classList.remove("face-down");
  Object.assign(element.dataset, { rank, suit });
  find("text", element).textContent = rank === "T" ? "10" : rank;
  find(".art", element).setAttribute("href", `#art-${rank}`);
  find(".corner", element).setAttribute("href", `#suit-${suit}`);
  find(".pip", element).setAttribute("href", `#suit-${suit}`);
}
