// Keeps the page of a daily or a group up to date. The server pushes the parts that everyone shares. The reader's own,
// which are marked data-live, are fetched only when the server names a new edition or the reader comes back to the tab.

/** @import {Ranking} from "./ranking.js" */

import { showParts, swap } from "../shared/parts.js";
import { retryPause, Subscription } from "../shared/subscription.js";
import { markOwnRow, showStandings } from "./ownplace.js";

/** @typedef {{type: "page", edition: string, parts: Record<string, string>, rankings: Record<string, Ranking>}} Update */

/** @param {Document} page */
const sourceOf = (page) => /** @type {HTMLElement | null} */ (page.querySelector("[data-updates]"))?.dataset ?? {};

/** @type {Subscription<Update | {type: "alive"}>} */
const subscription = new Subscription(sourceOf(document).updates ?? "", receive);
let { edition } = sourceOf(document);
let failures = 0;
let timer = 0;

/** @param {Update | {type: "alive"}} update */
function receive(update) {
  if (update.type !== "page") {
    return;
  }
  showParts(update.parts, (fresh) => markOwnRow(fresh, update.rankings));
  showStandings(update.rankings);
  if (update.edition !== edition) {
    refreshSoon();
  }
}

function refreshSoon() {
  timer ||= setTimeout(refresh, retryPause(failures));
}

async function refresh() {
  clearTimeout(timer);
  timer = 0;
  try {
    await fetchOwnParts();
    failures = 0;
  } catch {
    // While the server is away the page stays as it was.
    failures += 1;
    refreshSoon();
  }
}

/** Fetches this page again and swaps in the parts that changed. If it now leads elsewhere, goes there. */
async function fetchOwnParts() {
  const response = await fetch(location.href);
  if (response.redirected) {
    location.replace(response.url);
    return;
  }
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const source = sourceOf(page);
  if (!source.updates && response.status < 429) {
    // The reader has been shut out, as when they are removed from a group. The page itself says why.
    location.reload();
    return;
  }
  if (!source.updates) {
    throw new Error(`the page was answered with status ${response.status}`);
  }
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-live]"))) {
    const fresh = page.getElementById(part.id);
    if (fresh) {
      swap(part, fresh);
    }
  }
  edition = source.edition;
  subscription.moveTo(source.updates);
}

document.addEventListener("visibilitychange", () => document.hidden || refresh());
