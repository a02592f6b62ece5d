// Copy buttons. Browsers offer no clipboard over plain HTTP, so the text is always selected first.

import { find, setText } from "./dom.js";

const COPIED_MS = 2000;

export function enableCopyButtons() {
  document.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLElement && target.dataset.copy) {
      copy(find(`#${target.dataset.copy}`));
    }
  });
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  const note = find(".hint", field.closest(".field") ?? document);
  field.focus();
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    setText(note, "Copied.");
    setTimeout(() => setText(note, ""), COPIED_MS);
  } catch {
    setText(note, "It is selected: copy it from there.");
  }
}
