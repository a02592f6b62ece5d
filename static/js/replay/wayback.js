// Links a review to the room that it was opened from.
// A game's page is public and an invite is not, so the room is kept only in this tab's history.

import { find } from "../shared/dom.js";

export function linkBackToRoom() {
  const room = history.state?.room ?? referringRoom();
  if (room) {
    history.replaceState({ room }, "");
    find("#to-room").setAttribute("href", room);
    find("#way-back").hidden = false;
  }
}

function referringRoom() {
  const rooms = `${location.origin}${document.body.dataset.base}/r/`;
  return document.referrer.startsWith(rooms) ? new URL(document.referrer).pathname : undefined;
}
