// The list of players and their live bars.

/** @import {Player, Room, Send} from "./types.js" */

import { animate, find, fromTemplate, onConfirmedClick, setChildren, setText } from "./dom.js";
import { CARDS_TO_CLEAR } from "./rules.js";
import { isRacer, MAX_BOARDS, ranked, viewOf } from "./story.js";
import { clockTime, dotted, STATUS_WORDS } from "./words.js";

export class Standings {
  #list = find("#standings");
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #send;
  #picked;
  #redraw;

  /**
   * @param {Send} send
   * @param {Set<string>} picked the racers whom a spectator follows, which the rows' buttons change
   * @param {() => void} [redraw] called when they do
   */
  constructor(send, picked, redraw) {
    this.#send = send;
    this.#picked = picked;
    this.#redraw = redraw;
  }

  /** @param {Room} room */
  show(room) {
    const players = ranked(room);
    this.#rows = new Map(players.map(({ id }) => [id, this.#rows.get(id) ?? this.#newRow(id)]));
    const rows = [...this.#rows.values()];
    const canPick = viewOf(room) === "watch" && players.filter(isRacer).length > MAX_BOARDS;
    players.forEach((player, index) => {
      fill(rows[index], player, index, room);
      const follow = find(".follow", rows[index]);
      follow.hidden = !canPick || !isRacer(player);
      follow.ariaPressed = String(this.#picked.has(player.id));
    });
    setText(find("#standings-title"), { lobby: "Players", finished: "Results" }[String(room.phase)] ?? "Cards left");
    this.#reorder(rows);
  }

  /** @param {string} player */
  #newRow(player) {
    const row = fromTemplate("standing-template");
    onConfirmedClick(find(".remove", row), () => this.#send({ type: "remove", player }));
    find(".follow", row).addEventListener("click", () => {
      if (!this.#picked.delete(player)) {
        this.#picked.add(player);
      }
      this.#redraw?.();
    });
    return row;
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
      if (before[index].width > 0) {
        animate(row, { translate: [`${before[index].x - x}px ${before[index].y - y}px`, "0 0"] }, 250);
      }
    });
  }
}

/**
 * @param {HTMLElement} row
 * @param {Player} player
 * @param {number} index
 * @param {Room} room
 */
function fill(row, player, index, room) {
  row.dataset.status = player.status;
  row.classList.toggle("you", player.id === room.you);
  row.classList.toggle("away", !player.connected);
  row.classList.toggle("winner", player.place === 1);
  row.style.setProperty("--cleared", String(1 - player.left / CARDS_TO_CLEAR));
  setText(find(".place", row), isRacer(player) ? (player.place ?? index + 1) : [...player.name][0].toUpperCase());
  setText(find(".name", row), player.name);
  setText(find(".note", row), noteOn(player, room));
  setText(find(".count", row), player.left);
  find(".remove", row).hidden = room.mode !== "race" || room.you !== room.host || player.id === room.you;
}

/**
 * @param {Player} player
 * @param {Room} room
 */
function noteOn(player, room) {
  const between = room.phase === "lobby" || room.phase === "finished";
  const outcome = player.status === "won" ? clockTime(player.time) : STATUS_WORDS[player.status];
  return dotted([
    player.id === room.you && "you",
    player.kind,
    player.id === room.host && between && room.mode === "race" && "host",
    !player.connected && "away",
    player.ready ? "ready" : outcome,
    !isRacer(player) && room.phase === "racing" && "next race",
  ]);
}
