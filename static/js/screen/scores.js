// The top of the cup's table, beside a round's story or the final podium.

/** @import {Room} from "../shared/types.js" */
/** @import {Stage} from "./stages.js" */

import { cupTable, rise } from "../shared/cup.js";
import { showCupTable } from "../shared/cuptable.js";
import { find, setText } from "../shared/dom.js";
import { isolated, ordinal } from "../shared/words.js";

const ROWS_SHOWN = 10;

/**
 * @param {Room} room
 * @param {Stage} stage
 */
export function showScores(room, stage) {
  const { cup } = room;
  const table = cupTable(room);
  // The last round's story must not give away who has won.
  const isShown = table.length > 0 && (stage === "podium" || !cup?.over);
  find("#scores").hidden = !isShown;
  // Outside a cup, the race's own podium stands beside its story.
  find("#podium").hidden = stage === "story" && cup !== undefined;
  setText(find("#scores-title"), cup?.over ? "Final standings" : `After round ${cup?.round} of ${cup?.rounds}`);
  showCupTable(isShown ? table.slice(0, ROWS_SHOWN) : [], room);
  const [climber] = [...table].sort((a, b) => rise(b) - rise(a));
  const isNews = climber && rise(climber) > 0 && table.length > ROWS_SHOWN && !cup?.over;
  setText(
    find("#climber"),
    isNews ? `Biggest climb: ${isolated(climber.name)}, up ${rise(climber)} to ${ordinal(climber.place)}` : "",
  );
  find("#to-cup").hidden = stage !== "podium" || table.length === 0;
  find("#to-cup").setAttribute("href", `${document.body.dataset.base}/cup/${cup?.id}`);
}
