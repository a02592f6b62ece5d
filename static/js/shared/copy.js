// Share and Copy buttons. Browsers offer neither a share sheet nor a clipboard over plain HTTP, so the last resort is
// to select the text.

import { find, setText } from "./dom.js";

const COPIED_MS = 3000;

export function enableCopyButtons() {
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-share], [data-copy]");
    if (button instanceof HTMLElement) {
      const act = button.dataset.share && "share" in navigator ? share : copy;
      act(find(`#${button.dataset.share ?? button.dataset.copy}`));
    }
  });
}

/** @param {HTMLInputElement} field */
async function share(field) {
  const text = field.value;
  try {
    await navigator.share(/^https?:\S+$/.test(text) ? { url: text } : { text });
  } catch (error) {
    // These two mean that the sheet was closed, or is open already.
    if (!/Abort|InvalidState/.test(/** @type {Error} */ (error).name)) {
      copy(field);
    }
  }
}

/** @param {HTMLInputElement} field */
async function copy(field) {
  const note = find(".hint", field.closest(".field") ?? document);
  try {
    await navigator.clipboard.writeText(field.value);
    setText(note, "Copied, ready to paste.");
    setTimeout(() => setText(note, ""), COPIED_MS);
  } catch {
    field.hidden = false;
    field.focus();
    field.select();
    setText(note, "It is selected: copy it from there.");
  }
}
