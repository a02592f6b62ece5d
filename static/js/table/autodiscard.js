// In practice, a player can ask to have the discards made that the rules force anyway.

/** @import {Level, Position} from "../shared/types.js" */

import { isPlainDiscard, PILES } from "../shared/rules.js";
import { optionsFor } from "./choices.js";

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
