// Keeps the preferences of this browser. Each choice is a class of the root element, which look.js restores.

import { find } from "./dom.js";
import { load, store } from "./storage.js";

const KEY = "acesup";
const THEMES = ["light", "dark"];

const { classList } = document.documentElement;

/** @param {string} name */
export function prefers(name) {
  return classList.contains(name);
}

/**
 * Changes one preference, and keeps whatever another tab has made of the others.
 * @param {string} name
 * @param {boolean} on
 */
export function remember(name, on) {
  restore();
  classList.toggle(name, on);
  store("localStorage", KEY, classList.value);
  showChoices();
}

function restore() {
  classList.value = load("localStorage", KEY) ?? classList.value;
}

function showChoices() {
  for (const choice of find("#preferences").querySelectorAll("input")) {
    choice.checked = choice.value === "system" ? !THEMES.some(prefers) : prefers(choice.value);
  }
}

/** Boards lay themselves out again, since the stock may have changed sides. */
function layOutBoards() {
  dispatchEvent(new Event("resize"));
}

export function enablePreferences() {
  showChoices();
  find("#preferences").addEventListener("change", ({ target }) => {
    const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
    for (const preference of name === "theme" ? THEMES : [value]) {
      remember(preference, checked && preference === value);
    }
    layOutBoards();
  });
  // A page that Back brings out of the browser's cache has missed the storage events.
  for (const type of ["storage", "pageshow"]) {
    addEventListener(type, () => {
      const before = classList.value;
      restore();
      showChoices();
      if (classList.value !== before) {
        layOutBoards();
      }
    });
  }
}
