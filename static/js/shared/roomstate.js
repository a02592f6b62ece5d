// Reads a room's state for this viewer: the order of the players, and which view to show.

/** @import {Player, Progress, Room} from "./types.js" */

/** The server sends every board up to this many racers, and beyond it only those that are followed. */
export const MAX_BOARDS = 8;

/**
 * @param {Room | undefined} room
 * @param {Progress} progress
 */
export function applyProgress(room, progress) {
  if (room?.race === progress.race) {
    const standings = new Map(progress.players.map((standing) => [standing.id, standing]));
    for (const player of room.players.filter(({ id }) => standings.has(id))) {
      Object.assign(player, { stalls_at: undefined }, standings.get(player.id));
    }
  }
}

/** @param {Room} room */
export function me(room) {
  return room.players.find((player) => player.id === room.you);
}

/** @param {Player} player */
export function isRacer(player) {
  return player.status !== "waiting";
}

/**
 * Whether a race waits only for people who have left. No one waits for a bot or a ghost.
 * @param {Room} room
 */
export function isDeserted(room) {
  const people = room.players.filter(({ status, kind }) => status === "playing" && !kind);
  return people.length > 0 && people.every(({ connected }) => !connected);
}

/**
 * Whether racers who idle or leave are timed out.
 * @param {Room} room
 */
export function timesOutIdlers(room) {
  return room.public && !room.relaxed;
}

/**
 * Racers from best to worst, then everyone else in the order they came.
 * @param {Room} room
 */
export function ranked(room) {
  const racers = room.players.filter(isRacer);
  racers.sort((a, b) => (a.place ?? 0) - (b.place ?? 0) || a.left - b.left || (room.relaxed ? 0 : a.time - b.time));
  return [...racers, ...room.players.filter((player) => !isRacer(player))];
}

/**
 * @param {Room} room
 * @returns {"lobby" | "play" | "watch" | "results"}
 */
export function viewOf(room) {
  switch (room.phase) {
    case "lobby":
      // A cup that was ended between rounds has its podium all the same.
      return room.cup?.over ? "results" : "lobby";
    case "countdown":
      return me(room) ? "play" : "watch";
    case "racing":
      return me(room)?.status === "playing" ? "play" : "watch";
    default:
      return "results";
  }
}

/**
 * How many racers are strictly ahead of you.
 * @param {Room} room
 */
export function rivalsAhead(room) {
  return (placesOf(room).get(room.you ?? "") ?? 1) - 1;
}

/**
 * Returns each racer's place by their ID. Until the race is finished it is provisional, and equals share it.
 * @param {Room} room
 */
export function placesOf(room) {
  /** @type {Map<string, number>} */
  const places = new Map();
  ranked(room)
    .filter(isRacer)
    .forEach((racer, index, racers) => {
      const ahead = racers[index - 1];
      const isTied = ahead?.left === racer.left && (room.relaxed || ahead.time === racer.time);
      places.set(racer.id, racer.place ?? (isTied ? places.get(ahead.id) : undefined) ?? index + 1);
    });
  return places;
}
