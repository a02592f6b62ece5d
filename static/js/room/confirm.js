// Makes a button ask before it ends something of the player's.

import { say } from "../shared/speech.js";

// A press sooner than this is the second half of a double tap, so it does not confirm.
const CONFIRM_DELAY_MS = 400;
const CONFIRM_MS = 3000;

/**
 * Makes a button ask "Sure?" and act on a second press.
 * @param {HTMLElement} button
 * @param {() => void} act
 * @param {() => boolean} needsConfirming is false when there is nothing to lose
 */
export function onConfirmedClick(button, act, needsConfirming) {
  const label = button.textContent;
  let timer = 0;
  /** @type {number | undefined} */
  let askedAt;
  const disarm = () => {
    clearTimeout(timer);
    askedAt = undefined;
    button.toggleAttribute("data-armed", false);
    button.textContent = label;
  };
  button.addEventListener("click", ({ timeStamp }) => {
    if (!needsConfirming() || (askedAt !== undefined && timeStamp - askedAt >= CONFIRM_DELAY_MS)) {
      disarm();
      act();
    } else if (askedAt === undefined) {
      askedAt = timeStamp;
      button.textContent = "Sure?";
      say(`${label}: sure? Press again to confirm.`);
      timer = setTimeout(() => {
        button.toggleAttribute("data-armed", true);
        timer = setTimeout(disarm, CONFIRM_MS);
      }, CONFIRM_DELAY_MS);
    }
  });
}
