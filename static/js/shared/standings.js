// The list of players and their live bars.

/** @import {Player, Room} from "./types.js" */

import { animate, find, fromTemplate, setChildren, setText } from "./dom.js";
import { isRacer, MAX_BOARDS, placesOf, ranked, viewOf } from "./roomstate.js";
import { CARDS_TO_CLEAR } from "./rules.js";
import { clockTime, joinWithDots, STATUS_WORDS } from "./words.js";

const REACTION_MS = 2500;

export class Standings {
  #list = find("#standings");
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();

  /**
   * @param {Room} room
   * @param {Set<string>} [picked] the racers whom a spectator follows
   */
  show(room, picked) {
    const players = ranked(room);
    this.#rows = new Map(players.map(({ id }) => [id, this.#rows.get(id) ?? fromTemplate("standing-template")]));
    const rows = [...this.#rows.values()];
    const places = placesOf(room);
    const canPick = picked && viewOf(room) === "watch" && players.filter(isRacer).length > MAX_BOARDS;
    players.forEach((player, index) => {
      fill(rows[index], player, places.get(player.id), room);
      const follow = find(".follow", rows[index]);
      follow.hidden = !canPick || !isRacer(player);
      follow.setAttribute("aria-pressed", String(picked?.has(player.id) === true));
    });
    rows
      .filter((_, index) => players[index].id !== room.you)
      .forEach((row, rivalsAbove) => {
        row.classList.toggle("past-three", rivalsAbove >= 3);
        row.classList.toggle("past-seven", rivalsAbove >= 7);
      });
    this.#list.classList.toggle(
      "managed",
      rows.some((row) => !find(".manage", row).hidden),
    );
    setText(find("#standings-title"), { lobby: "Players", finished: "Results" }[String(room.phase)] ?? "Cards left");
    this.#reorder(rows);
  }

  /** @param {{player: string, emoji: string}} reaction */
  react({ player, emoji }) {
    const bubble = Object.assign(document.createElement("span"), { className: "reaction", textContent: emoji });
    this.#rows.get(player)?.append(bubble);
    animate(bubble, { transform: ["scale(0)", "scale(1.4)", "none"] }, 300);
    setTimeout(() => bubble.remove(), REACTION_MS);
  }

  /**
   * Slides rows to their new places, so that an overtaking is seen.
   * @param {HTMLElement[]} rows
   */
  #reorder(rows) {
    const old = [...this.#list.children];
    if (rows.length === old.length && rows.every((row, index) => row === old[index])) {
      return;
    }
    const before = rows.map((row) => row.getBoundingClientRect());
    setChildren(this.#list, rows);
    rows.forEach((row, index) => {
      const { x, y } = row.getBoundingClientRect();
      if (before[index].width > 0 && (x !== before[index].x || y !== before[index].y)) {
        animate(row, { transform: [`translate(${before[index].x - x}px, ${before[index].y - y}px)`, "none"] }, 250);
      }
    });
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
  row.classList.toggle("you", player.id === room.you);
  row.classList.toggle("away", !player.connected);
  row.classList.toggle("winner", player.place === 1);
  row.style.setProperty("--cleared", String(1 - player.left / CARDS_TO_CLEAR));
  setText(find(".place", row), place ?? [...player.name][0].toUpperCase());
  setText(find(".name", row), player.name);
  setText(find(".wins", row), player.wins > 0 ? `★ ${player.wins}` : "");
  setText(find(".note", row), noteOn(player, room));
  setText(find(".count", row), player.left);
  const mayRemove = room.may.includes("remove");
  const mayHandOver = room.may.includes("hand_over") && player.connected && player.kind === undefined;
  find(".manage", row).hidden = player.id === room.you || !(mayRemove || mayHandOver);
  find(".manage", row).setAttribute("aria-label", `Options for ${player.name}`);
  find(".remove", row).hidden = !mayRemove;
  find(".hand-over", row).hidden = !mayHandOver;
}

/**
 * @param {Player} player
 * @param {Room} room
 */
function noteOn(player, room) {
  const between = room.phase === "lobby" || room.phase === "finished";
  const outcome = player.status === "won" && !room.relaxed ? clockTime(player.time) : STATUS_WORDS[player.status];
  return joinWithDots([
    player.id === room.you && "you",
    player.kind,
    player.id === room.host && between && room.mode === "race" && !room.quick && "host",
    !player.connected && (player.stalls_at ? "timing out" : "away"),
    player.ready ? "ready" : outcome,
    !isRacer(player) && room.phase === "racing" && "next race",
  ]);
}
