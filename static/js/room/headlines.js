// What the room's page says at its top, and on the buttons there.

/** @import {Cup, Room} from "../shared/types.js" */

import { cupVerdict, roundName } from "../shared/cup.js";
import { isDeserted, isRacer, me, ranked, rivalsAhead, timesOutIdlers } from "../shared/roomstate.js";
import { fieldSize, outlook, verdict } from "../shared/verdict.js";
import { counted, isolated, nameOf, ordinal, sentence, timeOf } from "../shared/words.js";
import { nextTerms } from "./facts.js";

/** @typedef {[title: string, detail: string]} Headline */

/**
 * The label of the button that starts the next race or says that you are ready, if there is one.
 * @param {Room} room
 */
export function startLabel(room) {
  const first = room.phase === "lobby";
  // During a race the headline offers only to end it. In practice, New deal is beside the table.
  if (!first && room.phase !== "finished") {
    return "";
  }
  if (room.may.includes("start")) {
    const next = first && !room.cup ? "Start" : nextRace(room);
    return { race: next, practice: "New deal", daily: "Start the clock", ghost: "Start the clock" }[room.mode];
  }
  if (me(room)?.ready) {
    return room.quick ? "Waiting for the others" : "Waiting for the host";
  }
  if (room.may.includes("ready")) {
    return first || room.cup ? "I’m ready" : "Ready for a rematch";
  }
  return "";
}

/** @param {Room} room */
function nextRace({ cup, champion, next }) {
  if (cup && !cup.over) {
    return "Next round";
  }
  if (next.rounds > 0) {
    return cup ? "New cup" : "Start the cup";
  }
  return champion && !cup ? "New series" : "Rematch";
}

/**
 * The one way to end the race that is offered, if any. A last call is of no use to racers who have left.
 * @param {Room} room
 */
export function endOffer({ may }) {
  return /** @type {const} */ (["end", "end_soon"]).find((action) => may.includes(action));
}

/**
 * What the page says once the server has closed its socket for good. The cause is given in the server's words
 * alone, since `removed` also comes to a player who deleted their data.
 * @param {string | undefined} code
 * @param {string | undefined} reason
 * @returns {{headline: Headline, canRetry: boolean}}
 */
export function closedScreen(code, reason) {
  const title = code === "internal" ? "This room cannot be opened" : "You are not in this room";
  return {
    headline: [title, sentence(reason ?? "the room is closed")],
    canRetry: code === "locked" || code === "full" || code === "removed" || code === "unauthorized",
  };
}

/**
 * @param {Room} room
 * @returns {Headline}
 */
export function headline(room) {
  if (room.cup?.over) {
    return cupVerdict(room);
  }
  switch (room.phase) {
    case "lobby":
      return lobbyHeadline(room);
    case "countdown":
      return ["The race is about to start", "The first row is dealt when the countdown ends."];
    case "racing":
      return watchHeadline(room);
    default:
      return resultHeadline(room);
  }
}

/** @param {Room} room */
function hostName(room) {
  return isolated(room.host_name ?? room.players.find((player) => player.id === room.host)?.name ?? "");
}

/**
 * @param {Room} room
 * @returns {Headline}
 */
function lobbyHeadline(room) {
  const present = room.players.filter((player) => player.connected).length;
  if (room.quick && !room.starts_by) {
    return ["A quick match", "Its players have left."];
  }
  if (room.quick && present < 2) {
    const outlook = "The race starts by itself. If no one comes within ten seconds, bots fill in.";
    return ["Finding a rival…", room.race > 0 ? `The others have left. ${outlook}` : outlook];
  }
  if (room.starts_by) {
    return ["Dealing…", ""];
  }
  if (room.you !== room.host) {
    return [
      `${hostName(room)}’s room`,
      `Same cards for everyone, and fewest left wins. ${hostName(room)} starts the race.`,
    ];
  }
  if (room.mode === "daily") {
    const stakes =
      room.now < (room.ranked_until ?? 0)
        ? "Fewest cards left wins, then time."
        : "Its day is over: it counts for your streak, but is not ranked.";
    const daily = room.in_group ? "Your group’s daily" : `The ${room.level} daily`;
    return [`${daily} of ${room.date}`, `One attempt, of up to an hour. ${stakes}`];
  }
  if (room.mode === "ghost") {
    return ["A race against a ghost", "Its count falls at the pace that the game was played."];
  }
  if (!me(room)) {
    return ["Your event", `${counted(present, "player")} so far. You run it, and are not dealt in.`];
  }
  if (present < 2) {
    return room.in_group
      ? ["Your group’s room", "The group’s page shows that you are here. Start when the others have come."]
      : ["Your room", "Invite your friends, and start when everyone is here."];
  }
  const learners = room.players.filter(
    ({ id, learning, ready, connected }) => learning && connected && !ready && id !== room.you,
  );
  const who = learners.length === 1 ? `${nameOf(learners[0])} is` : `${learners.length} are`;
  return ["Your room", `${present} players are here.${learners.length > 0 ? ` ${who} still learning the moves.` : ""}`];
}

/**
 * Why a spectator does not see every card.
 * @param {Room} room
 */
function whyHidden(room) {
  if (room.you && !me(room)) {
    return "So that this page can be shown to the room, it has no cards until everyone has finished.";
  }
  if (room.counts_only) {
    return "This is a daily that you can still play, so you see the count and not the cards.";
  }
  return room.fair
    ? "This is a fair room: so that no one can peek, boards show only as far as the slowest person’s row."
    : "";
}

/** @param {Room} room */
function whoIsLeft(room) {
  const playing = counted(room.players.filter((player) => player.status === "playing").length, "player");
  return isDeserted(room) ? "Everyone who has yet to finish is away." : `${playing} still going.`;
}

/**
 * How the race is being brought to its end, or could be.
 * @param {Room} room
 */
function howItEnds(room) {
  if (room.fast_forward) {
    return " Here is the rest of the race, speeded up.";
  }
  if (room.ending) {
    const cause = room.ending_by === "clear" ? "Someone has cleared, so the race" : "The race was cut short, and";
    return ` ${cause} ends when the clock runs out.`;
  }
  return endOffer(room) === "end_soon" ? " “End now” gives the others 15 seconds more." : "";
}

/**
 * @param {Room} room
 * @returns {Headline}
 */
function watchHeadline(room) {
  const you = me(room);
  const detail = whoIsLeft(room) + howItEnds(room);
  if (!you) {
    const solo = room.mode === "daily" || room.mode === "practice";
    return solo
      ? [`${hostName(room)} is playing`, `A ${room.mode} game, live.`]
      : [roundName(room) || "Live race", detail];
  }
  if (!isRacer(you)) {
    return ["A race is on", `You have a seat in the next one. ${detail}`];
  }
  // While others play on, the time limit cannot have been the cause.
  if (you.status === "timeout" && timesOutIdlers(room) && room.players.some(({ status }) => status === "playing")) {
    const rule = "A public race allows a minute without progress, or 15 seconds away.";
    return [`You were timed out on ${you.left}`, `${rule} ${detail}`];
  }
  const time = timeOf(you, room);
  const title = you.left === 0 ? `You cleared the table${time ? ` in ${time}` : "!"}` : `You finished on ${you.left}`;
  return [title, outlook(room, you) + (isDeserted(room) ? ` ${detail}` : howItEnds(room))];
}

/**
 * @param {Room} room
 * @returns {Headline}
 */
function resultHeadline(room) {
  const [title, detail] = verdict(room);
  const champion = room.players.find(({ id }) => id === room.champion);
  if (champion) {
    return [champion.id === room.you ? "You take the series!" : `${nameOf(champion)} takes the series`, detail];
  }
  return [title, detail];
}

/**
 * The small print under the headline: the terms of the next race, or what the race is waiting for.
 * @param {Room} room
 */
export function footnote(room) {
  if (room.phase === "lobby" && room.cup && !room.cup.over) {
    return cupProgress(room.cup);
  }
  if (room.phase === "lobby") {
    return room.mode === "race" ? nextTerms(room) : "";
  }
  if (room.phase !== "finished") {
    return room.fast_forward ? "" : whyHidden(room);
  }
  if (room.quick && room.you) {
    return "A rematch starts once everyone here is ready.";
  }
  if (room.cup) {
    return room.cup.over ? "" : cupProgress(room.cup);
  }
  return room.next.first_to > 0 && !room.champion ? `First to ${room.next.first_to} takes the series.` : "";
}

/** @param {Cup} cup */
function cupProgress({ round, rounds }) {
  return `Next comes round ${round + 1} of ${rounds}.`;
}

/**
 * Returns the standings as a screen reader says them: your place, then the leaders' counts.
 * @param {Room} reported the room as the server last told it
 * @param {number} ownLeft your count, with the moves that are still on their way
 */
export function standingsInWords(reported, ownLeft) {
  const LEADERS = 4;
  const players = reported.players.map((player) =>
    player.id === reported.you ? { ...player, left: ownLeft } : player,
  );
  const room = { ...reported, players };
  const you = me(room);
  const racers = ranked(room).filter(isRacer);
  if (racers.length === 0) {
    return `${counted(room.players.length, "player")} in the room.`;
  }
  const rivals = racers.filter((player) => player !== you).slice(0, LEADERS);
  const field = fieldSize(room);
  const own =
    you && isRacer(you) ? [`You are ${ordinal(rivalsAhead(room) + 1)} of ${field}, with ${you.left} left.`] : [];
  return [...own, ...rivals.map(({ name, left, row }) => `${name}, ${left}, row ${row}.`)].join(" ");
}
