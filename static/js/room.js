// The room's page: routes the socket's messages to its parts.

/** @import {Board, Message, Refusal, Room} from "./types.js" */

import { Actions } from "./actions.js";
import { Connection } from "./connection.js";
import { enableCopyButtons } from "./copy.js";
import { find, setText } from "./dom.js";
import { Following } from "./following.js";
import { Gallery } from "./gallery.js";
import { headline } from "./headlines.js";
import { showClock, showFacts } from "./hud.js";
import { flashAlert, showConnection } from "./notices.js";
import { Settings } from "./settings.js";
import { Standings } from "./standings.js";
import { applyProgress, viewOf } from "./story.js";
import { Table } from "./table.js";
import { sentence } from "./words.js";

// A finished game stays on the table this long, so that its last move is seen.
const LINGER_MS = 1200;
// Someone who follows the best game sees its result this long before moving on.
const RESULT_MS = 5000;
const CLOCK_MS = 100;

const page = find("#room");
const connection = new Connection(page.dataset.socket ?? "", { message: receive, state: connectionChanged });
const table = new Table(connection.send);
const following = new Following(connection.send);
const standings = new Standings(connection.send, following.picked, draw);
const gallery = new Gallery();
const settings = new Settings(connection.send);
const actions = new Actions(connection.send, () => settings.typedSeed);

/** @type {Room | undefined} */
let room;
/** @type {Map<string, Board>} */
const boards = new Map();
let lingering = 0;

/** @param {Message} message */
function receive(message) {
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
  } else if (message.type === "audience" && room) {
    room.audience = message.audience;
  } else {
    return;
  }
  draw();
}

/** @param {Room} next */
function enterRoom(next) {
  if (next.race !== room?.race || next.commitment !== room.commitment) {
    boards.clear();
    gallery.show([], boards);
    table.reset();
    settings.reset();
  }
  room = next;
  table.level = room.level;
  settings.show(room);
  if (room.phase === "finished" || room.phase === "lobby") {
    moveOnIfFollowing();
  }
}

function moveOnIfFollowing() {
  if (new URLSearchParams(location.search).has("follow")) {
    setTimeout(() => location.replace(`${document.body.dataset.base}/watch?follow=1`), RESULT_MS);
  }
}

/** @param {Refusal} refusal */
function showRefusal(refusal) {
  if (refusal.n !== undefined) {
    table.refused(refusal);
  } else if (refusal.code === "bad_request") {
    settings.showError(sentence(refusal.message));
  } else {
    flashAlert(refusal.message);
  }
}

/** @type {typeof showConnection} */
function connectionChanged(state, reason) {
  showConnection(state, reason);
  if (state === "reconnecting") {
    table.disconnected();
    following.disconnected();
  } else if (state === "closed") {
    room = undefined;
    page.dataset.view = "closed";
    showHeadline("You are not in this room", sentence(reason ?? "the room is closed"));
    moveOnIfFollowing();
  }
}

/**
 * @param {string} title
 * @param {string} detail
 */
function showHeadline(title, detail) {
  setText(find("#title"), title);
  setText(find("#detail"), detail);
}

function draw() {
  if (!room) {
    return;
  }
  showView(room);
  showHeadline(...headline(room));
  standings.show(room);
  if (viewOf(room) !== "play") {
    gallery.show(following.choose(room), boards);
  }
  actions.show(room);
  showFacts(room);
  drawClock();
}

/** @param {Room} current */
function showView(current) {
  const view = viewOf(current);
  if (view === "play" || page.dataset.view !== "play") {
    page.dataset.view = view;
  } else if (!lingering) {
    lingering = setTimeout(() => {
      lingering = 0;
      page.dataset.view = room ? viewOf(room) : "closed";
    }, LINGER_MS);
  }
}

function drawClock() {
  if (room) {
    showClock(room, connection.now(), table.status);
  }
}

enableCopyButtons();
setInterval(drawClock, CLOCK_MS);
