// The host's list of removed players, each with a button that lets them back in.

/** @import {Room} from "../shared/types.js" */

import { find, fromTemplate, setChildren, setText } from "../shared/dom.js";

/** @type {Map<string, HTMLElement>} */
let rows = new Map();

/** @param {Room} room */
export function showRemoved({ banned = [], may }) {
  find("#removed").hidden = !may.includes("readmit");
  rows = new Map(
    banned.map(({ id, name }) => {
      const row = rows.get(id) ?? fromTemplate("removed-template");
      row.dataset.id = id;
      setText(find(".name", row), name);
      find("button", row).setAttribute("aria-label", `Let back in: ${name}`);
      return [id, row];
    }),
  );
  setChildren(find("#removed ul"), [...rows.values()]);
}
