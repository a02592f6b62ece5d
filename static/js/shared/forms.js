// Guards the forms that post: against a second press, against a trap for Back, and against blocked cookies.

import { find } from "./dom.js";

// The visitor may have stopped the page from loading, which a script is not told.
const BUSY_MS = 10_000;

let busyTimer = 0;

export function guardForms() {
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (form.method !== "post") {
      return;
    }
    if (busyTimer) {
      event.preventDefault();
      return;
    }
    form.setAttribute("aria-busy", "true");
    busyTimer = setTimeout(release, BUSY_MS);
    // A page that resumes a running game would send Back straight to the table again.
    // Its buttons name an address that shows the same page and does not resume.
    const backTo = event.submitter?.dataset.backTo;
    if (backTo) {
      history.replaceState(null, "", backTo);
    }
  });
  // Back can bring the page out of the browser's cache just as it was left.
  addEventListener("pageshow", ({ persisted }) => persisted && release());
  find("#no-cookies").hidden = !document.querySelector("form[method=post]:not([hidden])") || keepsCookies();
}

function release() {
  clearTimeout(busyTimer);
  busyTimer = 0;
  document.querySelector("form[aria-busy]")?.removeAttribute("aria-busy");
}

/** Some browsers report `navigator.cookieEnabled` as true while they block cookies, so this tries one. */
function keepsCookies() {
  const trial = "acesup-trial=1";
  try {
    // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is newer than the supported browsers
    document.cookie = `${trial}; max-age=10; samesite=lax`;
    return document.cookie.includes(trial);
  } catch {
    return false;
  }
}
