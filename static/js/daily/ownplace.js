// Adds the reader's own place to a leaderboard that was drawn once for everyone.

/** @import {Ranking} from "./ranking.js" */

import { find, setText } from "../shared/dom.js";
import { ordinal } from "../shared/words.js";
import { placeOf } from "./ranking.js";

/**
 * The reader's row and bar are remembered, since a pushed table can be older than their result.
 * @type {HTMLElement | undefined}
 */
let shown;
let bar = "";

/**
 * Updates each "3rd of 20" on the page.
 * @param {Record<string, Ranking>} rankings by level
 */
export function showStandings(rankings) {
  for (const standing of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-standing]"))) {
    const ranking = rankings[standing.dataset.standing ?? ""];
    const place = ranking && placeOf(Number(standing.dataset.score), ranking);
    if (place) {
      setText(find("span", standing), ordinal(place));
      setText(find("small", standing), `of ${ranking.total}`);
    }
  }
}

/**
 * Carries the marks on the reader's row and bar over to a fresh table. A row that it lacks goes first or last.
 * @param {Element} fresh
 * @param {Record<string, Ranking>} rankings by level
 */
export function markOwnRow(fresh, rankings) {
  shown = /** @type {HTMLElement | null} */ (document.querySelector(".leaders .you")) ?? shown;
  bar = document.querySelector(".histogram .own")?.getAttribute("x") ?? bar;
  const table = fresh.querySelector(".leaders");
  if (!shown || !(table instanceof HTMLTableElement)) {
    return;
  }
  fresh.querySelector(`.histogram [x="${bar}"]`)?.classList.add("own");
  const rows = [...table.rows].slice(1);
  const listed = rows.find((row) => row.dataset.player === shown?.dataset.player);
  if (listed) {
    listed.className = "you";
    find("bdi", listed).after(" ", find(".leader small", shown).cloneNode(true));
    return;
  }
  const own = /** @type {HTMLElement} */ (shown.cloneNode(true));
  const score = Number(own.dataset.score);
  const place = placeOf(score, rankings[table.dataset.ranks ?? ""]);
  if (place) {
    setText(find("td", own), place);
  }
  table.tBodies[0].insertBefore(own, score < Number(rows[0]?.dataset.score) ? rows[0] : null);
}
