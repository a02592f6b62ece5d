// The streamers' overlay: the standings and nothing else.

/** @import {Room} from "./types.js" */

import { Connection } from "./connection.js";
import { find } from "./dom.js";
import { Standings } from "./standings.js";
import { applyProgress } from "./story.js";

const page = find("#overlay");
const standings = new Standings();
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
      standings.show(room);
    }
  },
});
