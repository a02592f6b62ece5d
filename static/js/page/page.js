// What the pages that are read share: copy buttons, local dates and parts that keep themselves up to date.

import { enableCopyButtons } from "../shared/copy.js";
import { enablePreferences } from "../shared/preferences.js";
import { enableSheets } from "../shared/sheets.js";

const liveParts = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-live]")]);

/** Each live part's markup as the server last sent it, by ID. */
const drawn = new Map(liveParts().map((part) => [part.id, part.innerHTML]));

/** Fetches this page again and swaps in the parts that changed. If it now leads elsewhere, goes there. */
async function refresh() {
  const response = await fetch(location.href);
  if (response.redirected) {
    location.replace(response.url);
    return;
  }
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const part of liveParts()) {
    const next = fresh.getElementById(part.id);
    if (next && next.innerHTML !== drawn.get(part.id)) {
      drawn.set(part.id, next.innerHTML);
      replaceKeepingFocus(part, next);
    }
  }
}

/**
 * @param {HTMLElement} part
 * @param {HTMLElement} next
 */
function replaceKeepingFocus(part, next) {
  const controls = () => /** @type {HTMLElement[]} */ ([...part.querySelectorAll("a, button, textarea")]);
  const focused = controls().indexOf(/** @type {HTMLElement} */ (document.activeElement));
  part.replaceChildren(...next.childNodes);
  controls()[focused]?.focus({ preventScroll: true });
}

function refreshIfSeen() {
  if (!document.hidden) {
    // While the server is away the page stays as it was, and the next refresh tries again.
    refresh().catch(() => {});
  }
}

if (drawn.size > 0) {
  setInterval(refreshIfSeen, 1000 * Math.min(...liveParts().map((part) => Number(part.dataset.live))));
  document.addEventListener("visibilitychange", refreshIfSeen);
}

for (const date of document.querySelectorAll("time[data-local]")) {
  const moment = new Date(date.getAttribute("datetime") ?? "");
  date.textContent = moment.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

enableCopyButtons();
enablePreferences();
enableSheets();
