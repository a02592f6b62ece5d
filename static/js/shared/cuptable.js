// Draws a cup's standings, with who rose and who fell.

/** @import {NamedRow} from "./cup.js" */

/** @import {Room} from "./types.js" */

import { showAvatar } from "./avatars.js";
import { rise } from "./cup.js";
import { find, fromTemplate, setText, slideInto } from "./dom.js";
import { showNameButtons } from "./namebuttons.js";

/** @type {Map<string, HTMLElement>} */
let drawn = new Map();

/**
 * @param {NamedRow[]} rows
 * @param {Room} room
 */
export function showCupTable(rows, { you, may, cup }) {
  drawn = new Map(rows.map(({ id }) => [id, drawn.get(id) ?? fromTemplate("cup-row-template")]));
  const elements = [...drawn.values()];
  rows.forEach((row, index) => {
    const element = elements[index];
    const places = Math.abs(rise(row));
    showAvatar(element, row.avatar);
    element.dataset.id = row.id;
    const isOther = row.id !== you;
    showNameButtons(element, row.name, {
      rename: isOther && may.includes("rename") && !row.avatar.endsWith("-bot"),
      remove: isOther && may.includes("remove") && !cup?.over,
    });
    element.classList.toggle("you", row.id === you);
    element.dataset.rise = String(Math.sign(rise(row)));
    setText(find(".place", element), row.place);
    setText(find(".name", element), row.name);
    setText(find(".rise", element), places ? `${rise(row) > 0 ? "▲" : "▼"}${places}` : "");
    setText(find(".unseen", element), places ? `${rise(row) > 0 ? "up" : "down"} ${places}` : "");
    setText(find(".gained", element), `+${row.gained ?? 0}`);
    setText(find(".points", element), row.points);
  });
  slideInto(find("#cup-table"), elements);
}
