// What a room's state means to this viewer: the order of the players, the view and the headline.

/** @import {Player, Room} from "./types.js" */

import { clockTime, counted, isolated, ordinal } from "./words.js";

/** @param {Room} room */
export function me(room) {
  return room.players.find((player) => player.id === room.you);
}

/** @param {Player} player */
export function isRacer(player) {
  return player.status !== "waiting";
}

/**
 * Racers from best to worst, then everyone else in the order they came.
 * @param {Room} room
 */
export function ranked(room) {
  const racers = room.players.filter(isRacer);
  racers.sort((a, b) => (a.place ?? 0) - (b.place ?? 0) || a.left - b.left || a.time - b.time);
  return [...racers, ...room.players.filter((player) => !isRacer(player))];
}

/**
 * @param {Room} room
 * @returns {"lobby" | "play" | "watch" | "results"}
 */
export function viewOf(room) {
  switch (room.phase) {
    case "lobby":
      return "lobby";
    case "countdown":
      return room.you ? "play" : "watch";
    case "racing":
      return me(room)?.status === "playing" ? "play" : "watch";
    default:
      return "results";
  }
}

/**
 * Whether the race is waiting only for players who have left.
 * @param {Room} room
 */
export function isAbandoned(room) {
  return room.phase === "racing" && !room.players.some((player) => player.status === "playing" && player.connected);
}

/**
 * The label of the button that starts the next race or says that you are ready, if there is one.
 * @param {Room} room
 */
export function startLabel(room) {
  if (!room.you || room.phase === "countdown" || room.phase === "racing") {
    return "";
  }
  if (room.you === room.host) {
    return room.phase === "lobby" ? "Start the race" : "Rematch";
  }
  if (me(room)?.ready) {
    return "Waiting for the host";
  }
  return room.phase === "lobby" ? "I’m ready" : "Ready for a rematch";
}

/**
 * @param {Room} room
 * @returns {[title: string, detail: string]}
 */
export function headline(room) {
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

/**
 * @param {Room} room
 * @returns {[string, string]}
 */
function lobbyHeadline(room) {
  const host = isolated(room.players.find((player) => player.id === room.host)?.name ?? "");
  if (room.you !== room.host) {
    return [`${host}’s room`, `Waiting for ${host} to start the race.`];
  }
  const present = room.players.filter((player) => player.connected).length;
  return [
    "Your room",
    present > 1 ? `${present} players are here.` : "Send the link, and start when everyone is here.",
  ];
}

/**
 * @param {Room} room
 * @returns {[string, string]}
 */
function watchHeadline(room) {
  const you = me(room);
  const playing = counted(room.players.filter((player) => player.status === "playing").length, "player");
  const held = room.fair ? " This is a fair room: boards are shown only as far as the slowest racer’s row." : "";
  if (!you) {
    return ["Live race", `${playing} still going.${held}`];
  }
  if (!isRacer(you)) {
    return ["A race is on", `You have a seat in the next one.${held}`];
  }
  return [you.left === 0 ? "You cleared the table!" : `You finished on ${you.left}`, `${playing} still going.${held}`];
}

/**
 * @param {Room} room
 * @returns {[string, string]}
 */
function resultHeadline(room) {
  const you = me(room);
  const racers = ranked(room).filter(isRacer);
  const winners = racers.filter((player) => player.place === racers[0].place);
  if (winners.length === 0) {
    return ["The race is over", ""];
  }
  const [best] = winners;
  const score = best.left === 0 ? `Cleared in ${clockTime(best.time)}.` : `${counted(best.left, "card")} left.`;
  if (winners.length > 1) {
    return ["It’s a tie", score];
  }
  if (best !== you) {
    return [`${isolated(best.name)} wins`, you?.place ? `${score} You came ${ordinal(you.place)}.` : score];
  }
  return [racers.length > 1 || best.left === 0 ? "You win!" : "Game over", score];
}
