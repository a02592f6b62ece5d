// The next race's settings: the host changes them in two forms, the second of them under More.

/** @import {Room, Send} from "../shared/types.js" */

import { find, setText } from "../shared/dom.js";
import { clockTime } from "../shared/words.js";

/** @type {Record<string, (value: string) => Record<string, unknown>>} */
const CHANGES = {
  level: (level) => ({ level }),
  seed: (seed) => ({ seed: seed.trim() }),
  winnable: (value) => ({ winnable: value === "true" }),
  finish_within: (value) => ({ finish_within: Number(value) }),
  // A value names one setting and its number, such as "rounds-3", and turns the other off.
  format: (value) => ({ first_to: 0, rounds: 0, [value.split("-")[0]]: Number(value.split("-")[1]) }),
  time_limit: (value) => (value === "relaxed" ? { relaxed: true } : { relaxed: false, time_limit: Number(value) }),
};

export class Settings {
  #root = find(".setup");
  #forms = [find("#settings"), find("#rare-settings")];
  /** @type {HTMLInputElement} */
  #seed = find("[name=seed]", this.#root);
  /** @type {HTMLInputElement} */
  #locked = find("[name=locked]", this.#root);

  /** @param {Send} send */
  constructor(send) {
    this.#root.addEventListener("submit", (event) => event.preventDefault());
    this.#root.addEventListener("change", (event) => {
      const { name, value, checked } = /** @type {HTMLInputElement} */ (event.target);
      this.showError("");
      send(name === "locked" ? { type: "lock", locked: checked } : { type: "settings", ...CHANGES[name](value) });
    });
    find("#forget-seed").addEventListener("click", () => {
      this.reset();
      send({ type: "settings", seed: "" });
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
      find("#room-more").toggleAttribute("open", true);
      find("#settings-error").scrollIntoView({ block: "nearest" });
    }
  }

  /**
   * @param {Room} room
   * @param {boolean} isLive whether the connection is up
   */
  show({ next, may, locked, mode }, isLive) {
    // In practice the level and seed are chosen on a page of their own.
    const isOffered = may.includes("settings") && mode === "race";
    for (const form of this.#forms) {
      form.hidden = !isOffered;
      find("fieldset", form).toggleAttribute("disabled", !isLive);
    }
    find("#room").classList.toggle("hosting", isOffered);
    /** @type {HTMLInputElement} */ (find(`[value=${next.level}]`, this.#root)).checked = true;
    this.#choose("time_limit", next.relaxed ? "relaxed" : next.time_limit, clockTime(next.time_limit * 1000));
    const format = next.rounds > 0 ? `rounds-${next.rounds}` : `first_to-${next.first_to}`;
    this.#choose("format", format, next.rounds > 0 ? `Cup of ${next.rounds}` : `First to ${next.first_to}`);
    this.#choose("finish_within", next.finish_within, `${next.finish_within} seconds`);
    this.#choose("winnable", next.winnable, "");
    this.#locked.checked = locked;
    this.#locked.closest("label")?.toggleAttribute("hidden", !may.includes("lock"));
    this.#seed.placeholder = next.known_deal ? "Set" : "Random";
    find("#known-deal").hidden = !next.known_deal;
  }

  /**
   * @param {string} name
   * @param {string | number | boolean} value
   * @param {string} label for a value that was set through the API, and is not on the list
   */
  #choose(name, value, label) {
    /** @type {HTMLSelectElement} */
    const select = find(`[name=${name}]`, this.#root);
    if (!select.querySelector(`[value="${value}"]`)) {
      select.add(new Option(label, String(value)));
    }
    select.value = String(value);
  }
}
