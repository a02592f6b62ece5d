// Swaps fresh markup into the parts of a page without disturbing its reader.

import { showLocalTimes } from "./localtime.js";

/**
 * These wait while the reader has text in them selected, since they are about to copy that.
 * @type {Map<HTMLElement, Element>}
 */
const waiting = new Map();

document.addEventListener("selectionchange", () => {
  for (const [part, fresh] of [...waiting]) {
    swap(part, fresh);
  }
});

/**
 * @param {Record<string, string>} parts the server's markup for the insides of elements, by their IDs
 * @param {(fresh: Element) => void} [adapt] changes each before it is shown
 */
export function showParts(parts, adapt) {
  for (const [id, markup] of Object.entries(parts)) {
    const part = document.getElementById(id);
    if (part) {
      const fresh = Object.assign(document.createElement("div"), { innerHTML: markup });
      adapt?.(fresh);
      swap(part, fresh);
    }
  }
}

/**
 * Gives a part the children of another element, and keeps the focus where it was.
 * @param {HTMLElement} part
 * @param {Element} fresh
 */
export function swap(part, fresh) {
  waiting.delete(part);
  showLocalTimes(fresh);
  if (fresh.innerHTML === part.innerHTML) {
    return;
  }
  if (hasSelectedText(part)) {
    waiting.set(part, fresh);
    return;
  }
  const controls = () => /** @type {HTMLElement[]} */ ([...part.querySelectorAll("a, button, textarea")]);
  const focused = controls().indexOf(/** @type {HTMLElement} */ (document.activeElement));
  part.replaceChildren(...fresh.childNodes);
  controls()[focused]?.focus({ preventScroll: true });
}

/** @param {HTMLElement} part */
function hasSelectedText(part) {
  const field = document.activeElement;
  if (field instanceof HTMLTextAreaElement && part.contains(field)) {
    return field.selectionStart !== field.selectionEnd;
  }
  const selection = getSelection();
  return selection?.isCollapsed === false && selection.getRangeAt(0).intersectsNode(part);
}
