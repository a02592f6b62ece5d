// The streamers' overlay: the track and nothing else.

/** @import {Room} from "../shared/types.js" */

import { Connection } from "../shared/connection.js";
import { find } from "../shared/dom.js";
import { applyProgress } from "../shared/roomstate.js";
import { Track } from "../shared/track.js";

const MOST_LANES = 10;

const page = find("#overlay");
const track = new Track();
/** @type {Room | undefined} */
let room;

new Connection(page.dataset.socket ?? "", {
  state: (state) => page.classList.toggle("stale", state !== "live"),
  message(message) {
    if (message.type === "room") {
      room = message;
    } else if (message.type === "progress") {
      applyProgress(room, message);
    }
    if (room) {
      track.show(room, MOST_LANES);
    }
  },
});
