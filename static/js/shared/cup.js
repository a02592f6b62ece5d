// Reads a cup's table, and puts it in words.

/** @import {CupRow, Player, Room} from "./types.js" */

import { counted, isolated, ordinal } from "./words.js";

/** @typedef {CupRow & {name: string, avatar: string}} NamedRow */

/**
 * The cup's table with names and avatars, best first. It is empty until a round has counted.
 * @param {Room} room
 * @returns {NamedRow[]}
 */
export function cupTable({ cup, players }) {
  /** @type {Map<string, Player>} */
  const seated = new Map(players.map((player) => [player.id, player]));
  return (cup?.table ?? []).map((row) => {
    const { name = "", avatar = "" } = seated.get(row.id) ?? row;
    return { ...row, name, avatar };
  });
}

/**
 * Such as "Round 2 of 3". It is empty outside a cup.
 * @param {Room} room
 */
export function roundName({ cup }) {
  return cup?.round ? `Round ${cup.round} of ${cup.rounds}` : "";
}

/**
 * How many places a player rose in the latest round. A fall is negative.
 * @param {CupRow} row
 */
export function rise({ was, place }) {
  return was ? was - place : 0;
}

/**
 * Your own place and points, or nothing if you have none.
 * @param {Room} room
 */
export function ownCupStanding({ cup, you }) {
  const row = cup?.table.find(({ id }) => id === you);
  if (!cup || !row) {
    return "";
  }
  const change = rise(row) === 0 ? "" : `, ${rise(row) > 0 ? "up" : "down"} ${Math.abs(rise(row))}`;
  return cup.over
    ? `You came ${ordinal(row.place)} of ${cup.table.length}, with ${counted(row.points, "point")}`
    : `${ordinal(row.place)} in the cup${change} · ${counted(row.points, "point")} (+${row.gained ?? 0})`;
}

/**
 * The title of a cup that is over, and the margin.
 * @param {Room} room
 * @returns {[title: string, detail: string]}
 */
export function cupVerdict(room) {
  const [first, second] = cupTable(room);
  if (!first) {
    return ["The cup is over", "No round of it counted."];
  }
  const total = counted(first.points, "point");
  if (second?.place === 1) {
    return ["The cup is shared", `The leaders are level on ${total}, and on cards left.`];
  }
  const title = first.id === room.you ? "You win the cup!" : `${isolated(first.name)} wins the cup`;
  const took = `${first.id === room.you ? "You" : isolated(first.name)} took ${total}`;
  if (!second) {
    return [title, `${took}.`];
  }
  const runnerUp = second.id === room.you ? "you" : isolated(second.name);
  return [
    title,
    first.points === second.points
      ? `${took} like ${runnerUp}, but left ${counted(second.left - first.left, "card")} fewer in all.`
      : `${took}, ${first.points - second.points} more than ${runnerUp}.`,
  ];
}
