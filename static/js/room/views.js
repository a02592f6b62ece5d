// Switches the room's page between its views: loading, lobby, play, watch, results and closed.

/** @import {Room} from "../shared/types.js" */

import { find } from "../shared/dom.js";
import { viewOf } from "../shared/roomstate.js";
import { openSheet } from "../shared/sheets.js";

// A finished game stays on the table this long, so that its last move is seen.
const LAST_MOVE_MS = 1200;

const page = find("#room");
let wanted = "";
let timer = 0;

/** @param {Room} room */
export function showView(room) {
  wanted = viewOf(room);
  if (wanted === "play" || page.dataset.view !== "play") {
    switchTo(wanted);
  } else if (!timer) {
    timer = setTimeout(() => switchTo(wanted), LAST_MOVE_MS);
  }
}

/**
 * Shows a view at once, and moves the focus out of the part of the page that it hides.
 * @param {string} view
 */
export function switchTo(view) {
  const was = page.dataset.view;
  clearTimeout(timer);
  timer = 0;
  if (view === was) {
    return;
  }
  page.dataset.view = view;
  document.body.classList.toggle("at-table", view === "play");
  find(".headline").classList.toggle("felt", view === "results");
  if (was !== "loading" && (was === "play") !== (view === "play")) {
    // An open sheet would block the table when a race starts, or vanish with it and leave the page inert.
    openSheet()?.close();
    find(view === "play" ? "#table" : ".headline").focus();
  }
  if (view === "results") {
    scrollTo(0, 0);
  }
}

/** How many lanes the track has room for. At the table, it must leave the cards their size. */
export function laneRoom() {
  if (page.dataset.view !== "play" || innerHeight >= 780) {
    return 8;
  }
  return innerHeight >= 640 ? 6 : 4;
}
