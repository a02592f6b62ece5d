// The names that pop up in the big screen's lobby, newest first. They shrink as the room fills.

/** @import {Room} from "../shared/types.js" */

import { showAvatar } from "../shared/avatars.js";
import { find, fromTemplate, setChildren, setText } from "../shared/dom.js";
import { showNameButtons } from "../shared/namebuttons.js";
import { counted } from "../shared/words.js";

/** Each size of name, and how many of them fit. */
const SIZES = { large: 12, medium: 40, small: 120, tiny: Infinity };

/** @type {Map<string, HTMLElement>} */
let tags = new Map();

/** @param {Room} room */
export function showNames(room) {
  const present = room.players.filter(({ connected }) => connected).reverse();
  tags = new Map(
    present.map(({ id, name, avatar, kind }) => {
      const tag = tags.get(id) ?? fromTemplate("name-template");
      tag.dataset.id = id;
      showAvatar(tag, avatar);
      setText(find(".name", tag), name);
      showNameButtons(tag, name, { rename: room.may.includes("rename") && !kind, remove: room.may.includes("remove") });
      return [id, tag];
    }),
  );
  find("#names").dataset.size = Object.entries(SIZES).find(([, most]) => present.length <= most)?.[0];
  setChildren(find("#names"), [...tags.values()]);
  setText(find("#names-title"), present.length > 0 ? counted(present.length, "player") : "Waiting for players…");
}
