// The list of players: their seats in the lobby, and their places once a race has begun.

/** @import {Player, Room} from "../shared/types.js" */

import { showAvatar } from "../shared/avatars.js";
import { find, fromTemplate, setText, slideInto } from "../shared/dom.js";
import { isRacer, MAX_BOARDS, placesOf, ranked } from "../shared/roomstate.js";
import { counted, joinWithDots, STATUS_WORDS, timeOf } from "../shared/words.js";
import { showRating } from "./ratings.js";

/** @type {Record<string, string>} */
const TITLES = { finished: "Results", racing: "So far" };

export class Standings {
  #list = find("#standings");
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();

  /**
   * @param {Room} room
   * @param {Set<string>} picked the racers whose boards this viewer follows
   */
  show(room, picked) {
    const players = ranked(room);
    if (room.phase === "lobby") {
      players.sort((a, b) => Number(b.id === room.you) - Number(a.id === room.you));
    }
    this.#rows = new Map(players.map(({ id }) => [id, this.#rows.get(id) ?? fromTemplate("standing-template")]));
    const rows = [...this.#rows.values()];
    const places = placesOf(room);
    const canPick = room.phase === "racing" && places.size > MAX_BOARDS;
    players.forEach((player, index) => {
      fill(rows[index], player, places.get(player.id), room);
      const follow = find(".follow", rows[index]);
      follow.hidden = !canPick || !isRacer(player);
      follow.setAttribute("aria-pressed", String(picked.has(player.id)));
    });
    this.#list.classList.toggle("managed", room.may.includes("remove"));
    setText(find("#standings-title"), TITLES[room.phase] ?? counted(players.length, "player"));
    slideInto(this.#list, rows);
  }

  /** @param {string} player */
  rowOf(player) {
    return this.#rows.get(player);
  }
}

/**
 * @param {HTMLElement} row
 * @param {Player} player
 * @param {number | undefined} place
 * @param {Room} room
 */
function fill(row, player, place, room) {
  Object.assign(row.dataset, { id: player.id, status: player.status });
  showAvatar(row, player.avatar);
  row.classList.toggle("you", player.id === room.you);
  row.classList.toggle("away", !player.connected);
  row.classList.toggle("ready", player.ready);
  row.classList.toggle("winner", player.place === 1);
  setText(find(".place", row), place ?? "");
  setText(find(".name", row), player.name);
  showRating(find(".rating", row), player.id, room);
  setText(find(".wins", row), player.wins > 0 ? `★ ${player.wins}` : "");
  setText(find(".note", row), noteOn(player, room));
  setText(find(".count", row), player.left);
  setText(find(".time", row), player.status === "playing" ? `row ${player.row}` : timeOf(player, room));
  const mayRemove = room.may.includes("remove") && (!room.in_group || player.kind !== undefined);
  const mayHandOver = room.may.includes("hand_over") && player.connected && player.kind === undefined;
  find(".manage", row).hidden = player.id === room.you || !(mayRemove || mayHandOver);
  find(".manage", row).setAttribute("aria-label", `Options for ${player.name}`);
  find(".remove", row).hidden = !mayRemove;
  find(".rename", row).hidden = !room.may.includes("rename") || player.kind !== undefined;
  find(".hand-over", row).hidden = !mayHandOver;
}

/**
 * @param {Player} player
 * @param {Room} room
 */
function noteOn(player, room) {
  const between = room.phase === "lobby" || room.phase === "finished";
  return joinWithDots([
    player.id === room.you && "you",
    player.kind === "ghost" && "ghost",
    player.kind === "member" && "played earlier",
    player.id === room.host && between && room.mode === "race" && !room.quick && "host",
    !player.connected && (player.stalls_at ? "timing out" : "away"),
    player.ready ? "ready" : STATUS_WORDS[player.status],
    player.learning && !player.ready && player.connected && player.id !== room.you && "still learning",
    !isRacer(player) && room.phase === "racing" && "in the next race",
  ]);
}
