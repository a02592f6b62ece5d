// The story of a finished round: the winner's game played fast, and the rows on which the others lost the deal.

/** @import {Player, Story} from "../shared/types.js" */

import { positionsOf } from "../replay/timeline.js";
import { BoardView } from "../shared/board.js";
import { find, fromTemplate, setText } from "../shared/dom.js";
import { rowOf } from "../shared/rules.js";
import { nameOf } from "../shared/words.js";
import { lossInWords } from "./stages.js";

const MOVE_MS = 170;
const RETRY_MS = 2000;

const board = new BoardView(find("#story .board"), () => {});
/** @type {string | undefined} */
let shownGame;
let timer = 0;

/**
 * @param {string | undefined} game is undefined whenever no story may be shown
 * @param {Player[]} players give the winner's present name, which the presenter may have replaced
 */
export function showStory(game, players) {
  const winner = players.find(({ place }) => place === 1);
  setText(find("#story-teller"), winner ? `${nameOf(winner)}’s game` : "The winner’s game");
  if (game === shownGame) {
    return;
  }
  shownGame = game;
  clearTimeout(timer);
  board.clear();
  setText(find("#story-row"), "");
  setText(find("#losses-title"), "The coach is looking at the games…");
  find("#losses").replaceChildren();
  if (game) {
    fetchStory(game);
  }
}

/** @param {string} game */
async function fetchStory(game) {
  /** @type {Story | undefined} */
  const story = await fetch(`${document.body.dataset.base}/api/v1/games/${game}/story`)
    .then((response) => (response.ok ? response.json() : undefined))
    .catch(() => undefined);
  if (game !== shownGame) {
    return;
  }
  if (!story) {
    timer = setTimeout(() => fetchStory(game), RETRY_MS);
    return;
  }
  showLosses(story);
  replay(story, 0);
}

/** @param {Story} story */
function showLosses({ lost_on, cleared }) {
  const most = Math.max(1, ...lost_on);
  find("#story").classList.toggle("no-losses", Math.max(...lost_on) === 0);
  setText(find("#losses-title"), lossInWords(lost_on, cleared));
  find("#losses").replaceChildren(
    ...lost_on.map((count, row) => {
      const bar = fromTemplate("loss-template");
      bar.style.setProperty("--share", String(count / most));
      bar.classList.toggle("worst", row === lost_on.indexOf(most));
      setText(find(".count", bar), count || "");
      setText(find(".row", bar), row + 1);
      return bar;
    }),
  );
}

/**
 * Plays the winner's game once, and leaves its last position on the table.
 * @param {Story} story
 * @param {number} made
 */
function replay(story, made) {
  if (!story.winner) {
    return;
  }
  const positions = positionsOf(story.winner, story.rows);
  const position = positions[made];
  board.show(position);
  setText(find("#story-row"), ` · row ${rowOf(position)} · ${position.left} left`);
  if (made + 1 < positions.length) {
    timer = setTimeout(() => replay(story, made + 1), MOVE_MS);
  }
}
