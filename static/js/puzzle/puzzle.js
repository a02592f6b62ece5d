// The page of a puzzle.

/** @import {Answer, Verdict} from "./attempt.js" */
/** @import {Level, Position, Refusal} from "../shared/types.js" */

import { Comparison } from "../shared/comparison.js";
import { find, setText } from "../shared/dom.js";
import { playSound } from "../shared/sounds.js";
import { describeAdvice, sentence } from "../shared/words.js";
import { Attempt } from "./attempt.js";
import { PuzzleTable } from "./puzzletable.js";

// The table stays for this long after the verdict, so that its last move is seen and a late tap lands on nothing else.
const VERDICT_MS = 700;
const PATIENCE_MS = 8000;

/** @type {Position & {id: string, level: Level}} */
const question = JSON.parse(find("#position").textContent ?? "");
const comparison = new Comparison();
const attempt = new Attempt(question, ask, { judged, failed });

/**
 * @param {Answer} answer
 * @returns {Promise<Verdict | Refusal>}
 */
async function ask(answer) {
  const waiting = new AbortController();
  const timer = setTimeout(() => waiting.abort(), PATIENCE_MS);
  try {
    const body = JSON.stringify({ id: question.id, ...answer });
    const address = find("#answer").getAttribute("action") ?? "";
    const reply = await (await fetch(address, { method: "POST", body, signal: waiting.signal })).json();
    setText(find("#problem"), "");
    find("#send-again").hidden = true;
    find("#give-up").hidden = false;
    return reply;
  } catch {
    return {
      type: "error",
      code: "unavailable",
      message: "your moves could not be checked, as the server did not answer",
    };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Refusal} refusal */
function failed({ code, message }) {
  const isFinal = code === "conflict" || code === "illegal_move";
  setText(find("#problem"), sentence(message));
  find(isFinal ? "#next" : "#send-again").hidden = false;
  find("#give-up").hidden = true;
  find("#problem").scrollIntoView({ block: "nearest" });
}

/** @param {Verdict} verdict */
function judged(verdict) {
  const isRight = verdict.outcome === "right";
  setText(find("#run"), verdict.run);
  setText(find("#best-run"), verdict.best_run);
  if (attempt.gaveUp) {
    explain(verdict);
    return;
  }
  setText(find("#banner"), isRight ? "Right!" : "Not that");
  playSound(isRight ? "win" : "refusal");
  setTimeout(() => explain(verdict), VERDICT_MS);
}

/** @param {Verdict} verdict */
function explain(verdict) {
  const start = attempt.positionAfter(verdict.index);
  const { words, ...titles } = wordsFor(verdict, start);
  for (const part of ["#attempt", "#task", "#give-up", "#next"]) {
    find(part).hidden = part !== "#next";
  }
  find("#puzzle").dataset.outcome = verdict.outcome;
  setText(find("#verdict"), words);
  comparison.show(start, verdict, titles);
  comparison.play();
  find("#verdict").focus();
}

/**
 * @param {Verdict} verdict
 * @param {Position} start where its two lines part
 */
function wordsFor({ outcome, better_line, played_line, reason }, start) {
  const because = `${reason.charAt(0).toLowerCase()}${reason.slice(1)}`;
  const [better, played] = [better_line, played_line].map((line) => describeAdvice(line.split(" ")[0], start));
  if (outcome === "right") {
    return { words: `Right! Your way ${because}.`, played: "The trap", better: "Your way" };
  }
  const later = "Puzzles that you miss come back later.";
  if (attempt.gaveUp) {
    return { words: `The answer ${because}. ${later}`, played: "The trap", better: "The answer" };
  }
  return {
    words: `Not quite. Better to ${better} than to ${played}. ${later}`,
    played: "Your move",
    better: "Better",
  };
}

new PuzzleTable(attempt, question.level);
find("#give-up").addEventListener("click", () => attempt.giveUp());
find("#send-again").addEventListener("click", () => attempt.send());
