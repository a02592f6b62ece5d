// The room's page: routes the socket's messages to its parts.

/** @import {Message, Refusal, Room} from "./types.js" */

import { Connection } from "./connection.js";
import { enableCopyButtons } from "./copy.js";
import { find, onConfirmedClick, setText } from "./dom.js";
import { Gallery } from "./gallery.js";
import { Settings } from "./settings.js";
import { Standings } from "./standings.js";
import { headline, isAbandoned, me, startLabel, viewOf } from "./story.js";
import { Table } from "./table.js";
import { clockTime, dotted, sentence } from "./words.js";

// A finished game stays on the table this long, so that its last move is seen.
const LINGER_MS = 1200;
const ALERT_MS = 5000;
const URGENT_MS = 20_000;
const CLOCK_MS = 100;

const STATE_WORDS = { live: "Live", reconnecting: "Reconnecting", closed: "Disconnected" };
/** @type {Record<string, string>} */
const LAST_WORDS = { won: "Cleared!", stuck: "No more moves", timeout: "Time’s up", resigned: "Resigned" };

const page = find("#room");
const connection = new Connection(page.dataset.socket ?? "", { message: receive, state: showConnection });
const table = new Table(connection.send);
const standings = new Standings(connection.send);
const gallery = new Gallery(connection.send);
const settings = new Settings(connection.send);

/** @type {Room | undefined} */
let room;
let lingering = 0;
let alertTimer = 0;

/** @param {Message} message */
function receive(message) {
  if (message.type === "room") {
    enterRoom(message);
  } else if (message.type === "error") {
    showRefusal(message);
  } else if (message.type === "board" && message.race === room?.race) {
    gallery.receive(message);
    if (message.player === room.you) {
      table.receive(message);
    }
  } else if (message.type === "progress" && message.race === room?.race) {
    for (const standing of message.players) {
      Object.assign(room.players.find(({ id }) => id === standing.id) ?? {}, standing);
    }
  } else {
    return;
  }
  draw();
}

/** @param {Room} next */
function enterRoom(next) {
  if (next.race !== room?.race || next.commitment !== room.commitment) {
    table.reset();
    gallery.reset();
    settings.reset();
  }
  room = next;
  table.level = room.level;
  settings.show(room);
}

/** @param {Refusal} refusal */
function showRefusal(refusal) {
  if (refusal.n !== undefined) {
    table.refused(refusal);
  } else if (refusal.code === "bad_request") {
    settings.showError(sentence(refusal.message));
    find("#settings-error").scrollIntoView({ block: "nearest" });
  } else {
    showAlert(sentence(refusal.message));
    alertTimer = setTimeout(showAlert, ALERT_MS);
  }
}

function showAlert(text = "") {
  clearTimeout(alertTimer);
  setText(find("#alert"), text);
  find("#alert").hidden = !text;
}

/**
 * @param {keyof typeof STATE_WORDS} state
 * @param {string} [reason]
 */
function showConnection(state, reason) {
  const indicator = find("#connection");
  if (state === "reconnecting") {
    table.disconnected();
    gallery.disconnected();
    showAlert(reason ? sentence(reason) : "Connection lost. Your moves are safe. Reconnecting…");
  } else if (indicator.dataset.state !== state) {
    showAlert();
  }
  indicator.dataset.state = state;
  setText(indicator, STATE_WORDS[state]);
  if (state === "closed") {
    room = undefined;
    page.dataset.view = "closed";
    showHeadline("You are not in this room", sentence(reason ?? "the room is closed"));
    find("#start").hidden = true;
    find("#end").hidden = true;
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
    gallery.show(room);
  }
  const start = find("#start");
  setText(start, startLabel(room));
  start.hidden = !start.textContent;
  start.toggleAttribute("disabled", room.you !== room.host && me(room)?.ready === true);
  find("#end").hidden = !(room.you === room.host && isAbandoned(room));
  find("#resign").toggleAttribute("disabled", me(room)?.status !== "playing");
  setText(find("#level"), dotted([room.level, room.known_deal && "known deal"]));
  setText(find("#seed"), room.seed ?? "");
  setText(find("#commitment"), room.commitment ?? "");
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
  if (!room?.starts_at || !room.ends_at) {
    return;
  }
  const now = connection.now();
  const count = Math.max(1, Math.ceil((room.starts_at - now) / 1000));
  setText(find("#banner"), room.phase === "countdown" ? count : (LAST_WORDS[me(room)?.status ?? ""] ?? ""));
  if (room.phase !== "finished") {
    const remaining = room.ends_at - Math.max(now, room.starts_at);
    setText(find("#clock"), clockTime(remaining + 999));
    find("#clock").classList.toggle("urgent", remaining < URGENT_MS);
  }
}

find("#start").addEventListener("click", () => {
  connection.send({ type: "start", race: (room?.race ?? 0) + 1, seed: settings.typedSeed });
});
find("#end").addEventListener("click", () => connection.send({ type: "end", race: room?.race }));
onConfirmedClick(find("#resign"), () => connection.send({ type: "resign", race: room?.race }));
enableCopyButtons();
setInterval(drawClock, CLOCK_MS);
