// The room's keyboard shortcuts, as views/sheets.templ lists them.

/** @import {Spot} from "../table/choices.js" */

import { find } from "../shared/dom.js";
import { prefers, remember } from "../shared/preferences.js";
import { openSheet, showSheet } from "../shared/sheets.js";
import { say } from "../shared/speech.js";
import { keyName } from "./keyname.js";

/** @type {Record<string, Spot>} */
const SPOTS = { 1: 0, 2: 1, 3: 2, 4: 3, 5: "stock", d: "stock", x: "waste", u: "undo", escape: "cancel" };
/** @type {Record<string, Spot>} These keys work only on a table that has their buttons. */
const BUTTON_SPOTS = { r: "redo", h: "hint" };

/**
 * @param {(spot: Spot) => void} choose
 * @param {Record<string, () => string>} readOuts what each further key says aloud
 */
export function listenToKeys(choose, readOuts) {
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches("select, input:not([type])");
    if (typing || prefers("no-keys") || event.ctrlKey || event.metaKey || event.altKey || event.repeat) {
      return;
    }
    const key = keyName(event);
    const spot =
      SPOTS[key] ?? (key in BUTTON_SPOTS && !find(`#${BUTTON_SPOTS[key]}`).hidden ? BUTTON_SPOTS[key] : undefined);
    const sheet = openSheet();
    if (sheet) {
      if (key === "?") {
        sheet.close();
      }
    } else if (spot !== undefined && find("#table").offsetParent !== null) {
      choose(spot);
    } else if (key in readOuts) {
      say(readOuts[key]());
    } else if (key === "?") {
      showSheet("keys");
    } else if (key === "m") {
      remember("muted", !prefers("muted"));
      say(prefers("muted") ? "Sound off" : "Sound on");
    } else if (key === "n") {
      [find("#start"), find("#new-deal")].find((button) => button.offsetParent !== null)?.click();
    }
  });
}
