// A review's costliest choices. The one that is picked is played out beside the better move.

/** @import {Choice, Position, Review} from "../shared/types.js" */

import { Comparison } from "../shared/comparison.js";
import { find, fromTemplate, setText } from "../shared/dom.js";
import { PILES, ROWS } from "../shared/rules.js";
import { describeAdvice } from "../shared/words.js";
import { costWords } from "./wording.js";

export class Choices {
  #comparison = new Comparison();
  /** @type {Choice | undefined} */
  #picked;
  #goTo;

  /** @param {(choice: Choice) => void} goTo takes the large board to just before a choice */
  constructor(goTo) {
    this.#goTo = goTo;
    // Following the link would add to the history, and lose the room that the review leads back to.
    find("#to-choices").addEventListener("click", (click) => {
      click.preventDefault();
      find("#costly").scrollIntoView();
      find("#choices button").focus({ preventScroll: true });
    });
    // The button submits the replay's own form, which starts a game from the moment that is shown.
    find("#try-choice").addEventListener("click", () => this.#picked && goTo(this.#picked));
  }

  hide() {
    this.#comparison.hide();
    setText(find("#choice"), "");
    find("#costly").hidden = true;
    find("#to-choices").hidden = true;
  }

  /**
   * @param {Review} review
   * @param {Position[]} positions the racer's, before the first move and after each
   */
  show({ choices, chances }, positions) {
    const entries = choices.map((choice) => {
      const entry = fromTemplate("choice-template");
      const position = positions[choice.index];
      setText(find("strong", entry), `Row ${ROWS - position.stock / PILES.length}`);
      setText(find("span", entry), costWords(choice, chances[choice.index]));
      find("button", entry).addEventListener("click", () => {
        this.#pick(choice, position, entry);
        this.#goTo(choice);
        this.#comparison.play();
      });
      return entry;
    });
    find("#costly").hidden = false;
    find("#to-choices").hidden = choices.length === 0;
    find("#no-choices").hidden = choices.length > 0;
    find("#choices").replaceChildren(...entries);
    if (choices.length > 0) {
      this.#pick(choices[0], positions[choices[0].index], entries[0]);
    }
  }

  /**
   * @param {Choice} choice
   * @param {Position} position
   * @param {HTMLElement} entry
   */
  #pick(choice, position, entry) {
    this.#picked = choice;
    for (const button of document.querySelectorAll("#choices button")) {
      button.setAttribute("aria-pressed", String(entry.contains(button)));
    }
    const [better, played] = [choice.better, choice.played].map((move) => describeAdvice(move, position));
    setText(find("#choice"), `Better to ${better} than to ${played}.`);
    this.#comparison.show(position, choice, { played: "Played", better: "Better" });
  }
}
