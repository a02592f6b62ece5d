// Keeps the preferences of this browser. Each choice is a class of the root element, which look.js restores.

import { find } from "./dom.js";

const { classList } = document.documentElement;

/** @param {string} name */
export function prefers(name) {
  return classList.contains(name);
}

/**
 * @param {string} name
 * @param {boolean} on
 */
export function remember(name, on) {
  classList.toggle(name, on);
  localStorage.setItem("acesup", classList.value);
  showChoices();
}

/** @returns {HTMLInputElement[]} */
function choices() {
  return [...find("#preferences").querySelectorAll("input")];
}

function showChoices() {
  for (const choice of choices()) {
    choice.checked = prefers(choice.value) || (choice.defaultChecked && !prefers("light") && !prefers("dark"));
  }
}

export function enablePreferences() {
  showChoices();
  find("#preferences").addEventListener("change", () => {
    for (const [name, on] of new Map(choices().map(({ value, checked }) => [value, checked]))) {
      remember(name, on);
    }
    // Boards lay themselves out again, for the other hand.
    dispatchEvent(new Event("resize"));
  });
}
