// Keeps a page's live parts up to date. A part gives the seconds between fetches in its data-live attribute.

const liveParts = () => /** @type {HTMLElement[]} */ ([...document.querySelectorAll("[data-live]")]);

/** This holds each live part's markup as the server last sent it, by ID. */
const drawn = new Map(liveParts().map((part) => [part.id, part.innerHTML]));

export function enableRefresh() {
  if (drawn.size > 0) {
    setInterval(refreshIfSeen, 1000 * Math.min(...liveParts().map((part) => Number(part.dataset.live))));
    document.addEventListener("visibilitychange", refreshIfSeen);
  }
}

function refreshIfSeen() {
  if (!document.hidden) {
    // While the server is away the page stays as it was, and the next refresh tries again.
    refresh().catch(() => {});
  }
}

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
    if (next && next.innerHTML !== drawn.get(part.id) && !hasSelectedText(part)) {
      drawn.set(part.id, next.innerHTML);
      replaceKeepingFocus(part, next);
    }
  }
}

/**
 * A part waits while the reader has text in it selected, since they are about to copy that.
 * @param {HTMLElement} part
 */
function hasSelectedText(part) {
  const field = document.activeElement;
  if (field instanceof HTMLTextAreaElement && part.contains(field)) {
    return field.selectionStart !== field.selectionEnd;
  }
  const selection = getSelection();
  return selection?.isCollapsed === false && selection.getRangeAt(0).intersectsNode(part);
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
