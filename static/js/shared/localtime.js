// Rewrites the server's UTC times in the reader's own zone and language.

/** @param {ParentNode} within */
export function showLocalTimes(within) {
  for (const date of within.querySelectorAll("time[data-local]")) {
    const moment = new Date(date.getAttribute("datetime") ?? "");
    date.textContent = moment.toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  }
}
