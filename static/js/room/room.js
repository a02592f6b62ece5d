// The room's page: routes the socket's messages to its parts.

/** @import {Board, Message, Refusal, Room} from "../shared/types.js" */

import { Connection } from "../shared/connection.js";
import { enableCopyButtons } from "../shared/copy.js";
import { find, setText } from "../shared/dom.js";
import { guardForms } from "../shared/forms.js";
import { Gallery } from "../shared/gallery.js";
import { enablePreferences } from "../shared/preferences.js";
import { applyProgress, viewOf } from "../shared/roomstate.js";
import { enableSheets, openSheet } from "../shared/sheets.js";
import { Standings } from "../shared/standings.js";
import { describeTops, sentence } from "../shared/words.js";
import { Table } from "../table/table.js";
import { Actions } from "./actions.js";
import { holdAttention } from "./attention.js";
import { playCues } from "./cues.js";
import { lastCall } from "./facts.js";
import { Following } from "./following.js";
import { closedScreen, headline, standingsInWords } from "./headlines.js";
import { showClock, showFacts } from "./hud.js";
import { listenToKeys } from "./keys.js";
import { flashAlert, showConnection, showWarning } from "./notices.js";
import { Onward } from "./onward.js";
import { listenToPlayerButtons } from "./playerbuttons.js";
import { showRemoved } from "./removed.js";
import { Requests } from "./requests.js";
import { offerSeat } from "./seatlink.js";
import { Settings } from "./settings.js";

// A finished game stays on the table this long, so that its last move is seen.
const LAST_MOVE_MS = 1200;
const CLOCK_MS = 100;

const page = find("#room");
const connection = new Connection(page.dataset.socket ?? "", { message: receive, state: connectionChanged });
const table = new Table(connection.send, flashAlert);
const requests = new Requests(connection.send, flashAlert);
const following = new Following(connection.send);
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
let viewTimer = 0;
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
      table.controller.receive(message);
      table.draw();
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
    standings.react(message);
  }
  if (message.type !== "pong") {
    holdAttention(room);
  }
  if (room) {
    onward?.consider(room);
  }
  draw();
}

/** @param {Room} next */
function enterRoom(next) {
  if (next.race !== room?.race || next.commitment !== room.commitment) {
    boards.clear();
    gallery.show([], boards);
    table.reset(next.race);
    settings.reset();
  }
  room = next;
  table.controller.level = room.level;
  table.may = room.may;
  table.draw();
  settings.show(room, isLive);
}

/** @param {Refusal} refusal */
function showRefusal(refusal) {
  if (refusal.n !== undefined) {
    table.controller.refused(refusal);
    table.draw();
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
    table.controller.disconnected();
    table.draw();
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
  showHeadline(...screen.headline);
  page.classList.toggle("shut-out", screen.canRetry);
  onward?.consider(room);
}

/**
 * @param {string} title
 * @param {string} detail
 */
function showHeadline(title, detail) {
  setText(find("#title"), title);
  setText(find("#detail"), detail);
}

/** Draws at most once a frame: fifty racers send far more counts than that. */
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
  showView(room);
  showHeadline(...headline(room));
  showWarning(lastCall(room));
  standings.show(room, following.picked);
  showRemoved(room);
  if (viewOf(room) !== "play") {
    gallery.show(following.choose(room), boards);
  }
  page.dataset.level = room.level;
  actions.show(room, table.controller.game?.status, isLive);
  showFacts(room);
  drawClock();
}

/** @param {Room} current */
function showView(current) {
  const view = viewOf(current);
  if (view === "play" || page.dataset.view !== "play") {
    switchTo(view);
  } else if (!viewTimer) {
    viewTimer = setTimeout(() => {
      viewTimer = 0;
      switchTo(room ? viewOf(room) : "closed");
    }, LAST_MOVE_MS);
  }
}

/**
 * Shows a view, and moves the focus out of the part of the page that it hides.
 * @param {string} view
 */
function switchTo(view) {
  const was = page.dataset.view;
  page.dataset.view = view;
  document.body.classList.toggle("at-table", view === "play");
  if (was !== "loading" && (was === "play") !== (view === "play")) {
    // An open sheet would block the table when a race starts, or vanish with it and leave the page inert.
    openSheet()?.close();
    find(view === "play" ? "#table" : ".headline").focus();
  }
}

function drawClock() {
  if (room) {
    showClock(room, connection.now(), table.controller.game?.status);
    playCues(room, connection.now());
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
setInterval(drawClock, CLOCK_MS);
