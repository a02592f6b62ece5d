// The big screen of an event. It shows a card only in the story of a round that is over.

/** @import {Message, Room} from "../shared/types.js" */

import { celebrate } from "../shared/celebration.js";
import { clockOf } from "../shared/clock.js";
import { Connection } from "../shared/connection.js";
import { find, setText } from "../shared/dom.js";
import { showPodium } from "../shared/podium.js";
import { applyProgress } from "../shared/roomstate.js";
import { showMoments } from "../shared/ticker.js";
import { Track } from "../shared/track.js";
import { sentence } from "../shared/words.js";
import { Controls } from "./controls.js";
import { showField } from "./field.js";
import { showNames } from "./names.js";
import { showScores } from "./scores.js";
import { headingOf, stageOf, tally } from "./stages.js";
import { showStory } from "./story.js";

const CLOCK_MS = 100;
const NOTICE_MS = 6000;
// The last round's story plays this long before the cup's podium takes its place.
const LAST_STORY_MS = 20_000;
// Up to this many racers all have a lane. In a larger field the leaders do, above a chart of everyone.
const MOST_LANES = 12;
const LEADERS = 6;

const page = find("#screen");
const connection = new Connection(page.dataset.socket ?? "", { message: receive, state: connectionChanged });
const controls = new Controls(connection.send, goTo);
const track = new Track();

/** @type {Room | undefined} */
let room;
/** @type {"story" | "podium" | "lobby"} */
let afterCup = "podium";
let podiumTimer = 0;
let noticeTimer = 0;
let drawingSoon = false;

/** @param {Message} message */
function receive(message) {
  if (message.type === "room") {
    if (message.cup?.over && room && !room.cup?.over) {
      // A round that was stopped by ending the cup does not count, and has no story.
      const wasPlayedOut = room.phase === "racing" && message.cup.round === room.cup?.round;
      goTo(wasPlayedOut ? "story" : "podium");
    }
    room = message;
  } else if (message.type === "error") {
    showNotice(sentence(message.message));
    noticeTimer = setTimeout(() => showNotice(""), NOTICE_MS);
  } else if (message.type === "progress") {
    applyProgress(room, message);
  }
  draw();
}

/**
 * @param {"live" | "reconnecting" | "closed"} state
 * @param {string} [reason]
 */
function connectionChanged(state, reason) {
  if (page.dataset.connection !== state) {
    page.dataset.connection = state;
    showNotice({ live: "", reconnecting: "Reconnecting…", closed: sentence(reason ?? "the room is closed") }[state]);
  }
}

/** @param {string} text */
function showNotice(text) {
  clearTimeout(noticeTimer);
  setText(find("#notice"), text);
}

/** @param {typeof afterCup} stage */
function goTo(stage) {
  afterCup = stage;
  clearTimeout(podiumTimer);
  podiumTimer = stage === "story" ? setTimeout(() => goTo("podium"), LAST_STORY_MS) : 0;
  draw();
}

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
  const stage = stageOf(room, afterCup);
  if (stage === "podium" && page.dataset.view !== "podium") {
    celebrate();
  }
  page.dataset.view = stage;
  page.classList.toggle("locked", room.locked);
  const [title, detail] = headingOf(room, stage);
  setText(find("#title"), title);
  setText(find("#detail"), detail);
  controls.show(room, stage);
  if (stage === "lobby") {
    showNames(room);
  } else if (stage === "countdown" || stage === "racing") {
    const isCrowd = room.players.length > MOST_LANES;
    page.classList.toggle("crowd", isCrowd);
    page.style.setProperty("--lanes", String(isCrowd ? LEADERS : room.players.length));
    track.show({ ...room, you: undefined }, isCrowd ? LEADERS : MOST_LANES);
    showField(isCrowd ? room.players : []);
    setText(find("#tally"), tally(room));
  } else {
    showScores(room, stage);
    showPodium({ ...room, you: undefined });
  }
  showMoments({ ...room, you: undefined });
  showStory(stage === "story" ? room.game : undefined, room.players);
  drawClock();
}

function drawClock() {
  if (room?.starts_at) {
    const now = connection.now();
    const { text, isUrgent } = clockOf(room, now, now - room.starts_at);
    setText(find("#countdown"), Math.max(1, Math.ceil((room.starts_at - now) / 1000)));
    setText(find("#clock"), text);
    find("#clock").classList.toggle("urgent", isUrgent);
  }
}

setInterval(drawClock, CLOCK_MS);
