// Draws a race on the watch page, whether it is live or played back.

/** @import {Player, Room, ShownBoard} from "../shared/types.js" */
/** @import {Kind} from "./programme.js" */

import { find, setText } from "../shared/dom.js";
import { Gallery } from "../shared/gallery.js";
import { MAX_BOARDS } from "../shared/roomstate.js";
import { showMoments } from "../shared/ticker.js";
import { Track } from "../shared/track.js";
import { aboutOf, factsOf, titleOf } from "./programme.js";

const track = new Track();
const gallery = new Gallery();
/** @type {Kind} */
let showing = "live";

/**
 * Says what kind of race is showing, and links to more about it.
 * @param {Kind} kind
 * @param {string} path under the site's base
 * @param {string} linkText
 */
export function announce(kind, path, linkText) {
  showing = kind;
  find("#show").dataset.kind = kind;
  find("#pause").hidden = kind === "live";
  setText(find("#kind"), kind);
  setText(find("#more"), linkText);
  find("#more").setAttribute("href", document.body.dataset.base + path);
  setText(find("#moment"), "");
  gallery.show([], new Map());
}

/**
 * @param {Room} room
 * @param {Map<string, ShownBoard>} boards
 * @param {Player[]} followed those whose boards to show
 * @param {number} [field] how many raced, if the room holds only the leaders
 */
export function showRace(room, boards, followed, field) {
  setText(find("#title"), titleOf(room, field));
  setText(find("#about"), aboutOf(showing, room));
  setText(find("#facts"), factsOf(room));
  find("#next-level").setAttribute("value", room.level);
  track.show(room, MAX_BOARDS);
  showMoments(room, boards);
  gallery.show(followed, boards);
}

/**
 * @param {string} clock
 * @param {string} [countdown]
 */
export function showTime(clock, countdown = "") {
  setText(find("#clock"), clock);
  setText(find("#starts-in"), countdown);
}
