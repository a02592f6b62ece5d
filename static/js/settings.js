// The next race's settings: the host changes them, and everyone else sees them.

/** @import {Room, Send} from "./types.js" */

import { find, setText } from "./dom.js";
import { clockTime } from "./words.js";

export class Settings {
  /** @type {HTMLFormElement} */
  #form = find("#settings");
  /** @type {HTMLInputElement} */
  #seed = find("[name=seed]", this.#form);
  /** @type {HTMLSelectElement} */
  #timeLimit = find("[name=time_limit]", this.#form);

  /** @param {Send} send */
  constructor(send) {
    /** @param {Record<string, unknown>} change */
    const submit = (change) => {
      this.showError("");
      send({ type: "settings", ...change });
    };
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("change", (event) => {
      const { name, value } = /** @type {HTMLInputElement} */ (event.target);
      submit({ [name]: name === "time_limit" ? Number(value) : value.trim() });
    });
    find("#forget-seed").addEventListener("click", () => {
      this.#seed.value = "";
      submit({ seed: "" });
    });
  }

  /** Sent along with the start, so that a seed the server refuses stops the race from starting on another deal. */
  get typedSeed() {
    return this.#seed.value.trim() || undefined;
  }

  /** A typed seed is used for one race. */
  reset() {
    this.#seed.value = "";
    this.showError("");
  }

  /** @param {string} text */
  showError(text) {
    setText(find("#settings-error"), text);
    if (text) {
      find("#settings-error").scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {Room} room */
  show({ next, you, host }) {
    find("fieldset", this.#form).toggleAttribute("disabled", you !== host);
    /** @type {HTMLInputElement} */ (find(`[value=${next.level}]`, this.#form)).checked = true;
    if (!this.#timeLimit.querySelector(`[value="${next.time_limit}"]`)) {
      this.#timeLimit.add(new Option(clockTime(next.time_limit * 1000), String(next.time_limit)));
    }
    this.#timeLimit.value = String(next.time_limit);
    this.#seed.placeholder = next.known_deal ? "Set by the host" : "Random";
    find("#known-deal").hidden = !next.known_deal;
  }
}
