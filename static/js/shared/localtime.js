// Rewrites the server's UTC times in the reader's own zone and language, and tells forms that zone.

/** @param {ParentNode} within */
export function showLocalTimes(within) {
  for (const date of within.querySelectorAll("time[data-local]")) {
    const moment = new Date(date.getAttribute("datetime") ?? "");
    date.textContent = moment.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  }
}

/** Fills in the browser's time zone wherever a form asks for it. A list that lacks it keeps its choice. */
export function chooseOwnZone() {
  const zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll("[data-own-zone]"))) {
    const fallback = field.value;
    field.value = zone;
    field.value ||= fallback;
  }
}
