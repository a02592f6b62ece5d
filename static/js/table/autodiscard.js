// In practice, a player can ask to have the discards made that the rules force anyway.

/** @import {Controller} from "./controller.js" */
/** @import {Level, Position} from "../shared/types.js" */

import { isPlainDiscard, PILES } from "../shared/rules.js";
import { optionsFor } from "./choices.js";

// A card stays this long before it is discarded by itself, so that it can be seen.
const PAUSE_MS = 280;

export class AutoDiscard {
  /** Discards by themselves only follow a move forward. They never begin a game, or redo what was just taken back. */
  wentForward = false;
  #timer = 0;
  #play;

  /** @param {(pile: number) => void} play */
  constructor(play) {
    this.#play = play;
  }

  /**
   * Call this whenever the table changes. It calls off any discard that was about to be made.
   * @param {Controller} controller
   * @param {boolean} isWanted
   */
  consider({ game, level, chosen }, isWanted) {
    clearTimeout(this.#timer);
    const isIdle = game?.status === "playing" && game.present.cardsKnown && chosen === undefined;
    const pile = isWanted && isIdle && this.wentForward ? forcedDiscard(game.present.position, level) : undefined;
    if (pile !== undefined) {
      this.#timer = setTimeout(() => this.#play(pile), PAUSE_MS);
    }
  }
}

/**
 * Returns the pile of a card that must go before the next deal, or undefined. While a pair
 * could take such a card instead, the choice is left to the player.
 * @param {Position} position
 * @param {Level} level
 */
export function forcedDiscard(position, level) {
  const piles = PILES.filter((pile) => isPlainDiscard(position, pile));
  return piles.find((pile) => optionsFor(position, level, pile).size === 1);
}
