// The streamers' overlay: the standings and nothing else.

/** @import {Room} from "../shared/types.js" */

import { Connection } from "../shared/connection.js";
import { find } from "../shared/dom.js";
import { applyProgress } from "../shared/roomstate.js";
import { Standings } from "../shared/standings.js";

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
