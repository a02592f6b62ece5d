// The page of a finished game.

/** @import {Moment} from "./timeline.js" */
/** @import {Choice, GameRecord, Review, ShownBoard} from "../shared/types.js" */

import { find } from "../shared/dom.js";
import { Gallery } from "../shared/gallery.js";
import { MAX_BOARDS } from "../shared/roomstate.js";
import { CARDS_TO_CLEAR } from "../shared/rules.js";
import { colour, lineOf } from "./chart.js";
import { Choices } from "./choices.js";
import { Playback } from "./playback.js";
import { clearReview, fetchReview, showProblem, showReview } from "./review.js";
import { lastMomentWhere, momentsOf, positionsOf, shownStatus } from "./timeline.js";
import { linkBackToRoom } from "./wayback.js";

/** @type {GameRecord} */
const game = JSON.parse(find("#record").textContent ?? "");
game.players.sort((a, b) => a.place - b.place);

const positions = game.players.map((player) => positionsOf(player, game.rows));
const moments = momentsOf(game);
const gallery = new Gallery();
const choices = new Choices(goToChoice);
/** @type {HTMLSelectElement} Its options are in the order of the players. */
const reviewed = find("#reviewed");
/** @type {Review | undefined} */
let review;
let present = moments[0];

/** @param {Moment} moment */
function show(moment) {
  present = moment;
  const { made, stopped } = moment;
  const focus = reviewed.selectedIndex;
  /** @type {Map<string, ShownBoard>} */
  const boards = new Map(game.players.map(({ id }, racer) => [id, positions[racer][made[racer]]]));
  boards.set(game.players[focus].id, {
    ...positions[focus][made[focus]],
    chance: review?.chances[made[focus]],
    advice: review?.choices.find(({ index }) => index === made[focus])?.better,
  });
  const players = game.players.map((player, racer) => ({
    ...player,
    left: positions[racer][made[racer]].left,
    status: shownStatus(player, stopped[racer]),
  }));
  gallery.show([players[focus], ...players.filter((_, racer) => racer !== focus)].slice(0, MAX_BOARDS), boards);
  find("#retry [name=player]").setAttribute("value", game.players[focus].id);
  find("#retry [name=n]").setAttribute("value", String(made[focus]));
}

/** @param {Choice} choice */
function goToChoice({ index }) {
  playback.goTo(lastMomentWhere(moments, ({ made }) => made[reviewed.selectedIndex] <= index));
}

async function loadReview() {
  const racer = reviewed.selectedIndex;
  review = undefined;
  clearReview();
  choices.hide();
  show(present);
  const answer = await fetchReview(game, game.players[racer].id);
  if (racer !== reviewed.selectedIndex) {
    return;
  }
  if (typeof answer === "string") {
    showProblem(answer);
    return;
  }
  review = answer;
  showReview(answer);
  choices.show(answer, positions[racer]);
  find("#chances").replaceChildren(lineOf(moments, racer, (made) => answer.chances[made]));
  show(present);
}

positions.forEach((boards, racer) => {
  find("#counts").prepend(lineOf(moments, racer, (made) => boards[made].left / CARDS_TO_CLEAR));
});
document.querySelectorAll("#results li").forEach((row, racer) => {
  colour(/** @type {HTMLElement} */ (row), racer);
});
linkBackToRoom();
const playback = new Playback(moments, show);
reviewed.addEventListener("change", loadReview);
find("#review-again").addEventListener("click", loadReview);
loadReview();
