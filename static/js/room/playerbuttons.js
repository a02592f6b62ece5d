// The buttons around the list of players: following, hosting, bots and reactions.

/** @import {Send} from "../shared/types.js" */

import { isConfirmed } from "../shared/confirm.js";
import { ignoreSecondTap } from "../shared/dismissal.js";
import { find } from "../shared/dom.js";

const REACTION_PAUSE_MS = 1000;

/**
 * @param {Send} send
 * @param {(player: string) => void} follow
 */
export function listenToPlayerButtons(send, follow) {
  let reactedAt = -Infinity;
  find("#room").addEventListener("click", (click) => {
    const { target, timeStamp } = click;
    const button = /** @type {Element} */ (target).closest("button");
    const row = button?.closest("li");
    const { action, strength, emoji } = button?.dataset ?? {};
    const player = row?.dataset.id ?? "";
    if (strength) {
      send({ type: "add_bot", strength });
    } else if (emoji && timeStamp - reactedAt > REACTION_PAUSE_MS) {
      reactedAt = timeStamp;
      send({ type: "react", emoji });
    } else if (action === "follow") {
      follow(player);
    } else if (action === "readmit") {
      // The button goes with its row, and the next player's slides under the finger.
      ignoreSecondTap(click);
      find("#standings-title").focus({ preventScroll: true });
      send({ type: action, player });
    } else if (button && row && action && (action !== "remove" || isConfirmed(button, timeStamp))) {
      const toggle = row.querySelector(".manage");
      toggle?.setAttribute("aria-expanded", String(toggle.getAttribute("aria-expanded") !== "true"));
      if (action !== "manage") {
        send({ type: action, player });
      }
    }
  });
}
