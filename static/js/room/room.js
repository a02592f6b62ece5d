// The room's page: routes the socket's messages to its parts.

/** @import {Board, Message, Refusal, Room} from "../shared/types.js" */

import { Connection } from "../shared/connection.js";
import { enableCopyButtons } from "../shared/copy.js";
import { find, setText } from "../shared/dom.js";
import { guardForms } from "../shared/forms.js";
import { Gallery } from "../shared/gallery.js";
import { enablePreferences } from "../shared/preferences.js";
import { applyProgress, viewOf } from "../shared/roomstate.js";
import { enableSheets } from "../shared/sheets.js";
import { showMoments } from "../shared/ticker.js";
import { Track } from "../shared/track.js";
import { describeTops, sentence } from "../shared/words.js";
import { Table } from "../table/table.js";
import { Actions } from "./actions.js";
import { holdAttention } from "./attention.js";
import { playCues } from "./cues.js";
import { Ending } from "./ending.js";
import { lastCall } from "./facts.js";
import { showFinish } from "./finish.js";
import { Following } from "./following.js";
import { closedScreen, footnote, headline, standingsInWords } from "./headlines.js";
import { showClock, showFacts } from "./hud.js";
import { listenToKeys } from "./keys.js";
import { Lobby } from "./lobby.js";
import { flashAlert, showConnection, showWarning } from "./notices.js";
import { Onward } from "./onward.js";
import { showOwnResult } from "./ownresult.js";
import { listenToPlayerButtons } from "./playerbuttons.js";
import { keepRatings } from "./ratings.js";
import { showReaction } from "./reactions.js";
import { showRemoved } from "./removed.js";
import { Requests } from "./requests.js";
import { offerSeat } from "./seatlink.js";
import { Settings } from "./settings.js";
import { Standings } from "./standings.js";
import { laneRoom, showView, switchTo } from "./views.js";

const CLOCK_MS = 100;

const page = find("#room");
const connection = new Connection(page.dataset.socket ?? "", { message: receive, state: connectionChanged });
const table = new Table(connection.send, flashAlert);
const requests = new Requests(connection.send, flashAlert);
const following = new Following(connection.send);
const lobby = new Lobby(table, connection.send);
const ending = new Ending();
const track = new Track();
const standings = new Standings();
const gallery = new Gallery();
const settings = new Settings(requests.send);
const actions = new Actions(requests.send, () => settings.typedSeed);
const onward = new URLSearchParams(location.search).has("follow")
  ? new Onward(() => location.replace(`${document.body.dataset.base}/watch?follow=1`))
  : undefined;

/** @type {Room | undefined} */
let room;
/** @type {Map<string, Board>} */
const boards = new Map();
let drawingSoon = false;
let isLive = false;

/** @param {Message} message */
function receive(message) {
  requests.answered();
  if (message.type === "room") {
    enterRoom(message);
  } else if (message.type === "error") {
    showRefusal(message);
  } else if (message.type === "board" && message.race === room?.race) {
    boards.set(message.player, message);
    if (message.player === room.you) {
      table.receive(message);
    }
  } else if (message.type === "progress") {
    applyProgress(room, message);
  } else if (message.type === "pong" && room) {
    room.now = message.now;
  } else if (message.type === "audience" && room) {
    room.audience = message.audience;
  } else if (message.type === "hint" && message.race === room?.race) {
    table.showHint(message);
  } else if (message.type === "reaction") {
    showReaction(track.laneOf(message.player), message.emoji);
    showReaction(standings.rowOf(message.player), message.emoji);
  }
  if (message.type !== "pong") {
    holdAttention(room);
  }
  if (room) {
    ending.consider(room, connection.now());
    onward?.consider(room);
  }
  draw();
}

/** @param {Room} next */
function enterRoom(next) {
  const isNewDeal = next.race !== room?.race || next.commitment !== room.commitment;
  if (isNewDeal) {
    ending.reset();
    boards.clear();
    gallery.show([], boards);
    table.reset(next.race);
    settings.reset();
  }
  room = next;
  table.controller.level = room.level;
  table.may = room.may;
  table.draw();
  lobby.show(room, isNewDeal);
  keepRatings(room, draw);
  settings.show(room, isLive);
}

/** @param {Refusal} refusal */
function showRefusal(refusal) {
  if (refusal.n !== undefined) {
    table.refused(refusal);
  } else if (refusal.code === "bad_request") {
    settings.showError(sentence(refusal.message));
  } else {
    flashAlert(sentence(refusal.message));
  }
}

/**
 * @param {"live" | "reconnecting" | "closed"} state
 * @param {string} [reason]
 * @param {string} [code] of the error that closed the socket
 */
function connectionChanged(state, reason, code) {
  const wasLive = isLive;
  isLive = state === "live";
  showConnection(state, reason, room);
  if (isLive && !wasLive) {
    requests.reconnected();
  } else if (state === "reconnecting") {
    table.disconnected();
    following.disconnected();
    if (room) {
      settings.show(room, isLive);
    }
    draw();
  } else if (state === "closed") {
    leaveRoom(closedScreen(code, reason));
  }
}

/** @param {ReturnType<typeof closedScreen>} screen */
function leaveRoom(screen) {
  room = undefined;
  holdAttention(room);
  showWarning("");
  switchTo("closed");
  showHeadline(...screen.headline, "");
  page.classList.toggle("shut-out", screen.canRetry);
  onward?.consider(room);
}

/**
 * @param {string} title
 * @param {string} detail
 * @param {string} smallPrint
 */
function showHeadline(title, detail, smallPrint) {
  setText(find("#title"), title);
  setText(find("#detail"), detail);
  setText(find("#footnote"), smallPrint);
}

/** Draws at most once a frame: a large race sends far more counts than that. */
function draw() {
  if (!drawingSoon) {
    drawingSoon = true;
    requestAnimationFrame(drawNow);
  }
}

function drawNow() {
  drawingSoon = false;
  if (!room) {
    return;
  }
  const { room: shown, boards: shownBoards } = ending.shown(room, boards);
  showView(shown);
  showHeadline(...headline(shown), `${shown.phase === "lobby" ? "" : table.whyStuck} ${footnote(shown)}`.trim());
  showWarning(lastCall(shown));
  track.show(shown, laneRoom());
  showMoments(shown, shownBoards);
  if (viewOf(shown) !== "play") {
    standings.show(shown, following.picked);
    showRemoved(shown);
    gallery.show(following.choose(shown), shownBoards);
  }
  showFinish(shown);
  showOwnResult(room);
  actions.show(shown, table.controller.game?.status, isLive);
  showFacts(shown);
  drawClock();
  if (shown.fast_forward) {
    draw();
  }
}

function drawClock() {
  if (room) {
    const shown = ending.shown(room, boards).room;
    showClock(shown, connection.now(), table.controller.game?.status);
    playCues(shown, connection.now());
  }
}

listenToKeys((spot) => table.input(spot), {
  s: () => (room ? standingsInWords(room, table.position.left) : ""),
  t: () => `${describeTops(table.position)} ${table.position.left} left. Clock ${find("#clock").textContent}.`,
});
listenToPlayerButtons(requests.send, (player) => {
  following.toggle(player);
  draw();
});
offerSeat();
enableCopyButtons();
enablePreferences();
enableSheets();
guardForms();
addEventListener("resize", draw);
setInterval(drawClock, CLOCK_MS);
