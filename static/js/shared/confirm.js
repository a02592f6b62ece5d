// Makes a button ask before it ends something of the player's.

import { say } from "./speech.js";

// A press sooner than this is the second half of a double tap, so it does not confirm.
const CONFIRM_DELAY_MS = 400;
const CONFIRM_MS = 3000;

/** @type {WeakMap<HTMLElement, {label: string | null, askedAt: number, timer: number}>} */
const questions = new WeakMap();

/**
 * Takes a press of a button. The first makes it ask "Sure?", and only a second returns true.
 * @param {HTMLElement} button
 * @param {number} timeStamp of the press
 */
export function isConfirmed(button, timeStamp) {
  const question = questions.get(button);
  if (!question) {
    ask(button, timeStamp);
    return false;
  }
  const isAnswer = timeStamp - question.askedAt >= CONFIRM_DELAY_MS;
  if (isAnswer) {
    disarm(button);
  }
  return isAnswer;
}

/**
 * Makes a button ask "Sure?" and act on a second press.
 * @param {HTMLElement} button
 * @param {() => void} act
 * @param {() => boolean} needsConfirming is false when there is nothing to lose
 */
export function onConfirmedClick(button, act, needsConfirming) {
  button.addEventListener("click", ({ timeStamp }) => {
    if (!needsConfirming() || isConfirmed(button, timeStamp)) {
      disarm(button);
      act();
    }
  });
}

/**
 * @param {HTMLElement} button
 * @param {number} askedAt
 */
function ask(button, askedAt) {
  const arm = () => {
    button.toggleAttribute("data-armed", true);
    question.timer = setTimeout(() => disarm(button), CONFIRM_MS);
  };
  const question = { label: button.textContent, askedAt, timer: setTimeout(arm, CONFIRM_DELAY_MS) };
  questions.set(button, question);
  button.textContent = "Sure?";
  say(`${question.label}: sure? Press again to confirm.`);
}

/** @param {HTMLElement} button */
function disarm(button) {
  const question = questions.get(button);
  if (question) {
    questions.delete(button);
    clearTimeout(question.timer);
    button.toggleAttribute("data-armed", false);
    button.textContent = question.label;
  }
}
