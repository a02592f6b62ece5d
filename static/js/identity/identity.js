// This is the script of the pages for signing in and for a player's passkeys and devices.

import { isConfirmed } from "../shared/confirm.js";
import { find, setText } from "../shared/dom.js";
import { answerPrompt, explain } from "./passkeys.js";

for (const button of document.querySelectorAll("button")) {
  if (button.hasAttribute("data-confirm")) {
    button.addEventListener("click", (event) => isConfirmed(button, event.timeStamp) || event.preventDefault());
  } else if (button.dataset.passkey) {
    button.addEventListener("click", () => sendPasskey(button));
  }
}

/** @param {HTMLButtonElement} button */
async function sendPasskey(button) {
  const form = /** @type {HTMLFormElement} */ (button.form);
  if (form.hasAttribute("aria-busy")) {
    return;
  }
  const problem = find(".error", form);
  setText(problem, "");
  form.setAttribute("aria-busy", "true");
  try {
    /** @type {HTMLInputElement} */
    const answer = find("[name=answer]", form);
    answer.value = JSON.stringify(await answerPrompt(button.dataset.passkey ?? ""));
    form.submit();
  } catch (error) {
    setText(problem, explain(/** @type {Error} */ (error)));
    form.removeAttribute("aria-busy");
  }
}
