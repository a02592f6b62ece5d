// Copy buttons. Browsers offer no clipboard over plain HTTP, so the text is always selected first.

import { find, setText } from "./dom.js";

const COPIED_MS = 1500;

export function enableCopyButtons() {
  for (const button of document.querySelectorAll("[data-copy]")) {
    /** @type {HTMLInputElement} */
    const field = find(`#${button.getAttribute("data-copy")}`);
    const label = button.textContent;
    button.addEventListener("click", async () => {
      field.focus();
      field.select();
      try {
        await navigator.clipboard.writeText(field.value);
        setText(button, "Copied");
        setTimeout(() => setText(button, label), COPIED_MS);
      } catch {
        setText(find("#copy-help"), "It is selected: copy it from there.");
      }
    });
  }
}
