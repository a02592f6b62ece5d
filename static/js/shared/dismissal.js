// Keeps a double tap on something that closes from also pressing what lay beneath it.

const SECOND_TAP_MS = 400;
const SECOND_TAP_PIXELS = 12;

/** @type {MouseEvent | undefined} */
let dismissal;

/** @param {MouseEvent} click the one that closed a sheet or a message */
export function ignoreSecondTap(click) {
  dismissal = click.detail > 0 ? click : undefined;
}

/** @param {MouseEvent} event */
function stopSecondTap(event) {
  if (
    dismissal &&
    event.timeStamp - dismissal.timeStamp < SECOND_TAP_MS &&
    Math.hypot(event.clientX - dismissal.clientX, event.clientY - dismissal.clientY) < SECOND_TAP_PIXELS
  ) {
    event.preventDefault();
    event.stopPropagation();
  }
}

addEventListener("pointerdown", stopSecondTap, true);
addEventListener("click", stopSecondTap, true);
