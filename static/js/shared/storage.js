// Reads and writes the browser's storage. It may be denied or full, and the site must then work without it.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * Returns undefined if nothing is stored or the storage is denied.
 * @param {Area} area
 * @param {string} key
 */
export function load(area, key) {
  try {
    return globalThis[area].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {string | undefined} value undefined removes the key
 */
export function store(area, key, value) {
  try {
    if (value === undefined) {
      globalThis[area].removeItem(key);
    } else {
      globalThis[area].setItem(key, value);
    }
  } catch {
    // The value then lasts only as long as the page.
  }
}
