// Opens and closes the sheets of views/sheets.templ. They are modal dialogs, so no tap reaches the page behind one.

import { ignoreSecondTap } from "./dismissal.js";
import { find } from "./dom.js";

/** @returns {HTMLDialogElement | null} */
export function openSheet() {
  return document.querySelector("dialog[open]");
}

/** @param {string} id */
export function showSheet(id) {
  /** @type {HTMLDialogElement} */ (find(`#${id}`)).showModal();
}

export function enableSheets() {
  for (const button of document.querySelectorAll("[data-sheet]")) {
    button.addEventListener("click", () => showSheet(button.getAttribute("data-sheet") ?? ""));
  }
  for (const sheet of document.querySelectorAll("dialog")) {
    // The panel fills the dialog, so an event whose target is the dialog itself is on the backdrop.
    let pressedBackdrop = false;
    sheet.addEventListener("pointerdown", ({ target }) => {
      pressedBackdrop = target === sheet;
    });
    sheet.addEventListener("click", (click) => {
      // The second half of a double tap on the opening button lands on the backdrop too.
      const onBackdrop = pressedBackdrop && click.target === sheet && click.detail < 2;
      if (onBackdrop || click.target === find(".close", sheet)) {
        sheet.close();
        ignoreSecondTap(click);
      }
    });
  }
}
