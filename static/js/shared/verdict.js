// Puts a race's outcome in words: who won and why or, before the end, who can still pass you.

/** @import {Player, Room} from "./types.js" */

import { isRacer, me, placesOf, ranked } from "./roomstate.js";
import { ROWS } from "./rules.js";
import { counted, nameOf, ordinal, timeOf } from "./words.js";

const MOST_CREDIT_MS = 500;
const MOST_NAMED = 3;

/**
 * The title of a finished race, and the margin and reason.
 * @param {Room} room
 * @returns {[title: string, detail: string]}
 */
export function verdict(room) {
  const racers = ranked(room).filter(isRacer);
  const you = racers.find(({ id }) => id === room.you);
  const winners = racers.filter(({ place }) => place === 1);
  const [best] = winners;
  if (!best) {
    return ["The race is over", "The winner is no longer in the room."];
  }
  if (racers.length === 1) {
    return soloVerdict(best, room);
  }
  if (winners.length > 1) {
    const names = listed(winners.map((winner) => (winner === you ? "you" : nameOf(winner))));
    const result = best.left === 0 ? "cleared the table" : `ended on ${best.left}`;
    return ["It’s a tie", `${capitalised(names)} ${result}.`];
  }
  const other = you && you !== best ? you : racers[1];
  if (room.date) {
    // Other members may yet play a group's daily, and some who have are not in this room.
    const [title] = soloVerdict(you ?? racers.find(({ kind }) => !kind) ?? best, room);
    return [title, margin(best, other, room)];
  }
  const what = room.cup ? ` round ${room.cup.round}` : "";
  return [best === you ? `You win${what}!` : `${nameOf(best)} wins${what}`, margin(best, other, room)];
}

/**
 * @param {Player} player
 * @param {Room} room
 * @returns {[title: string, detail: string]}
 */
function soloVerdict(player, room) {
  const time = timeOf(player, room);
  const who = player.id === room.you ? "You" : nameOf(player);
  if (player.left === 0) {
    return [time ? `Cleared in ${time}` : "Cleared!", `${who} left nothing but the aces.`];
  }
  return [`${counted(player.left, "card")} left`, time ? `${who} got there in ${time}.` : ""];
}

/**
 * @param {Player} winner
 * @param {Player} other
 * @param {Room} room
 */
function margin(winner, other, room) {
  const [first, second] = [winner, other].map((racer) => (racer.id === room.you ? "you" : nameOf(racer)));
  if (winner.left !== other.left) {
    return winner.left === 0
      ? `${capitalised(first)} cleared the table; ${second} had ${counted(other.left, "card")} left.`
      : `${capitalised(first)} left ${counted(other.left - winner.left, "card")} fewer than ${second}.`;
  }
  const sooner = `${span(other.time - winner.time)} sooner${second === "you" ? "" : ` than ${second}`}`;
  return `${winner.left === 0 ? "Both cleared" : "Same count"}; ${first} got there ${sooner}.`;
}

/**
 * A margin of time, with as many decimals as it takes not to read as zero.
 * @param {number} milliseconds
 */
function span(milliseconds) {
  return milliseconds < 1 ? "a hair" : `${(milliseconds / 1000).toFixed(milliseconds < 100 ? 3 : 1)} s`;
}

/**
 * Your own place in a finished race, and out of how many. It is undefined if you raced no one, and in
 * a daily, whose place only the server can tell.
 * @param {Room} room
 */
export function ownPlace(room) {
  const place = me(room)?.place;
  const field = fieldSize(room);
  return place && field > 1 && !room.date ? { place: ordinal(place), field } : undefined;
}

/**
 * How many raced. Those who were removed afterwards are not listed, but keep their places.
 * @param {Room} room
 */
export function fieldSize(room) {
  const racers = room.players.filter(isRacer);
  return Math.max(racers.length, ...racers.map(({ place = 0 }) => place));
}

/**
 * Where you stand once you have finished and others have not.
 * @param {Room} room
 * @param {Player} you
 */
export function outlook(room, you) {
  const places = placesOf(room);
  const place = places.get(you.id) ?? 1;
  const chasers = room.players.filter((rival) => (places.get(rival.id) ?? 0) >= place && canPass(rival, you, room));
  if (chasers.length === 0) {
    return `You are ${ordinal(place)}, and no one can pass you now.`;
  }
  if (you.left === 0) {
    // It is all but settled: only credit for a slow link could change it, and only for a few seconds more.
    return `You are ${ordinal(place)} so far.`;
  }
  const who = chasers.length > MOST_NAMED ? counted(chasers.length, "player") : listed(chasers.map(nameOf));
  return `You are ${ordinal(place)} so far. ${who} can still pass you.`;
}

/**
 * Anyone still playing may reach a lower count. A clear can be beaten only on net time, by someone
 * whose credit for a slow link could still make up the difference.
 * @param {Player} rival
 * @param {Player} you
 * @param {Room} room
 */
function canPass(rival, you, room) {
  if (rival.status !== "playing" || you.left > 0) {
    return rival.status === "playing";
  }
  // Their credit so far covers only the rows up to the one on which they reached their count.
  const rowsCredited = (rival.splits ?? []).filter((count) => count > rival.left).length;
  const mostCredit = rival.kind ? 0 : (rival.credit ?? 0) + (ROWS - rowsCredited) * MOST_CREDIT_MS;
  return !room.relaxed && room.now - (room.starts_at ?? 0) - mostCredit < you.time;
}

/** @param {string[]} names */
function listed(names) {
  const shown = names.length > MOST_NAMED ? [...names.slice(0, 2), `${names.length - 2} others`] : names;
  return new Intl.ListFormat("en-GB").format(shown);
}

/** @param {string} text */
function capitalised(text) {
  return text.replace(/^you/, "You");
}
