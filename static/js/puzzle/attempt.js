// An answer to a puzzle. Moves show at once, and the server is asked about the latest line, one request at a time.

/** @import {Contrast, Position, Refusal} from "../shared/types.js" */

import { applyMove } from "../shared/rules.js";

/** @typedef {Contrast & {outcome: "open" | "right" | "wrong", index: number, run: number, best_run: number}} Verdict */
/** @typedef {{answer: string[], gives_up: boolean}} Answer */

/**
 * @typedef {object} Listener
 * @property {(verdict: Verdict) => void} judged is called once, with right or wrong
 * @property {(refusal: Refusal) => void} failed
 */

export class Attempt {
  /** @type {string[]} */
  moves = [];
  gaveUp = false;
  #positions;
  #isAsking = false;
  #isJudged = false;
  #ask;
  #listener;

  /**
   * @param {Position} start
   * @param {(answer: Answer) => Promise<Verdict | Refusal>} ask
   * @param {Listener} listener
   */
  constructor(start, ask, listener) {
    this.#positions = [start];
    this.#ask = ask;
    this.#listener = listener;
  }

  get position() {
    return this.positionAfter(this.moves.length);
  }

  /** @param {number} made */
  positionAfter(made) {
    return this.#positions[made];
  }

  /** Whether a move may be made. A deal ends the answer, and so does a win. */
  get isOpen() {
    return !this.#isJudged && !this.gaveUp && this.moves.at(-1) !== "d" && this.position.left > 0;
  }

  /** @param {string} move */
  play(move) {
    this.#positions.push(applyMove(this.position, move));
    this.moves.push(move);
    return this.send();
  }

  /** An answer that is complete is judged as it stands. */
  giveUp() {
    this.gaveUp ||= this.isOpen;
    return this.send();
  }

  async send() {
    if (this.#isAsking || this.#isJudged) {
      return;
    }
    const sent = { answer: [...this.moves], gives_up: this.gaveUp };
    this.#isAsking = true;
    const reply = await this.#ask(sent);
    this.#isAsking = false;
    if ("code" in reply) {
      this.#listener.failed(reply);
    } else if (reply.outcome !== "open") {
      this.#isJudged = true;
      this.gaveUp = sent.gives_up;
      this.#listener.judged(reply);
    } else if (sent.answer.length < this.moves.length || this.gaveUp) {
      await this.send();
    }
  }
}
