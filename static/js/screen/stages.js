// Which stage the big screen is at, and its words.

/** @import {Room} from "../shared/types.js" */

import { cupVerdict, roundName } from "../shared/cup.js";
import { verdict } from "../shared/verdict.js";
import { counted, joinWithDots } from "../shared/words.js";

/** @typedef {"lobby" | "countdown" | "racing" | "story" | "podium"} Stage */

/**
 * @param {Room} room
 * @param {"story" | "podium" | "lobby"} afterCup how far this screen has gone on since the cup ended
 * @returns {Stage}
 */
export function stageOf({ phase, cup }, afterCup) {
  if (cup?.over) {
    return cup.table.length > 0 ? afterCup : "lobby";
  }
  return phase === "finished" ? "story" : phase;
}

/**
 * The screen speaks to the whole room, so it never says "you".
 * @param {Room} ownRoom
 * @param {Stage} stage
 * @returns {[title: string, detail: string]}
 */
export function headingOf(ownRoom, stage) {
  const room = { ...ownRoom, you: undefined };
  switch (stage) {
    case "lobby": {
      const format = room.next.rounds > 0 ? `A cup of ${counted(room.next.rounds, "round")}` : "A race";
      return ["Aces Up", `${format} at solitaire. Everyone gets the same cards, and fewest left wins.`];
    }
    case "story":
      return verdict(room);
    case "podium":
      return cupVerdict(room);
    default:
      return [roundName(room) || "The race is on", ""];
  }
}

/**
 * What the one button does at a stage, if anything. An action that ends something asks first.
 * @param {Room} room
 * @param {Stage} stage
 * @returns {{label: string, type: "start" | "end_round" | "podium" | "lobby", asks?: boolean} | undefined}
 */
export function nextStep({ may, cup }, stage) {
  if (stage === "racing") {
    return may.includes("end_round") ? { label: "End the round", type: "end_round", asks: true } : undefined;
  }
  if (stage === "story" && cup?.over) {
    return { label: "Who won the cup?", type: "podium" };
  }
  if (!may.includes("start")) {
    return undefined;
  }
  if (stage === "podium") {
    return { label: "Play again", type: "lobby", asks: true };
  }
  return {
    label: cup && !cup.over ? `Start round ${cup.round + 1}` : stage === "lobby" ? "Start" : "Next race",
    type: "start",
  };
}

/**
 * How the whole field stands, such as "12 cleared · 280 still playing".
 * @param {Room} room
 */
export function tally({ players }) {
  const [cleared, playing] = ["won", "playing"].map(
    (wanted) => players.filter(({ status }) => status === wanted).length,
  );
  return joinWithDots([cleared > 0 && `${cleared} cleared`, playing > 0 && `${playing} still playing`]);
}

/**
 * Says on which row most people lost the deal.
 * @param {number[]} lostOn how many did on each row
 * @param {number} cleared
 */
export function lossInWords(lostOn, cleared) {
  const most = Math.max(...lostOn);
  const clears = `${cleared === 0 ? "No one" : counted(cleared, "player")} cleared the table.`;
  if (most === 0) {
    return clears;
  }
  return `Row ${lostOn.indexOf(most) + 1} did the most damage: ${counted(most, "player")} lost the deal there. ${clears}`;
}
