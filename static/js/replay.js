// The page of a finished game.

/** @import {Moment} from "./timeline.js" */
/** @import {GameRecord} from "./types.js" */

import { colour, lineOf } from "./chart.js";
import { find } from "./dom.js";
import { Gallery } from "./gallery.js";
import { Playback } from "./playback.js";
import { CARDS_TO_CLEAR } from "./rules.js";
import { MAX_BOARDS } from "./story.js";
import { momentsOf, positionsOf } from "./timeline.js";

/** @type {GameRecord} */
const game = JSON.parse(find("#record").textContent ?? "");
game.players.sort((a, b) => a.place - b.place);

const positions = game.players.map((player) => positionsOf(player, game.rows));
const moments = momentsOf(game);
const gallery = new Gallery();
/** The racer whose board is always shown, however large the race. */
const focus = Math.max(
  0,
  game.players.findIndex(({ id }) => id === find("#replay").dataset.viewer),
);

/** @param {Moment} moment */
function show({ made }) {
  const boards = new Map(game.players.map(({ id }, racer) => [id, positions[racer][made[racer]]]));
  const players = game.players.map((player, racer) => ({
    ...player,
    left: positions[racer][made[racer]].left,
    status: made[racer] < player.moves.length ? "playing" : player.status,
  }));
  const others = focus < MAX_BOARDS ? MAX_BOARDS : MAX_BOARDS - 1;
  gallery.show(
    players.filter((_, racer) => racer < others || racer === focus),
    boards,
  );
}

positions.forEach((boards, racer) => {
  find("#counts").prepend(lineOf(moments, racer, (made) => boards[made].left / CARDS_TO_CLEAR));
  colour(find(`#results li:nth-child(${racer + 1})`), racer);
});
new Playback(moments, show);
