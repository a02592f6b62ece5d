// The rules, so that a move can be shown before the server has judged it.

/** @import {Level, Position} from "./types.js" */

/** Stands for a dealt card that the server has yet to name. */
export const FACE_DOWN = "??";
export const PILES = [0, 1, 2, 3];
export const CARDS_TO_CLEAR = 48;
export const ROWS = 13;

export const RANKS = "23456789TJQKA";

/**
 * @param {Position} position
 * @param {number} pile
 * @returns {string | undefined}
 */
export function topCard(position, pile) {
  return position.piles[pile].at(-1);
}

/** @param {string | undefined} card */
export function isAce(card) {
  return card?.[0] === "A";
}

/**
 * @param {string | undefined} card
 * @param {string | undefined} other
 */
function beats(card, other) {
  return !!card && !!other && card[1] === other[1] && RANKS.indexOf(card[0]) > RANKS.indexOf(other[0]);
}

/**
 * Whether another pile's top card beats this one. Only such a discard blocks the deal.
 * @param {Position} position
 * @param {number} pile
 */
export function isPlainDiscard(position, pile) {
  return PILES.some((other) => beats(topCard(position, other), topCard(position, pile)));
}

/**
 * The piles that a move names, counted from 0.
 * @param {string} move
 */
export function pilesOf(move) {
  return [...move.slice(1)].map((digit) => Number(digit) - 1);
}

/**
 * The legal moves of a game that is still being played, sorted. Undo is not among them.
 * @param {Position} position
 * @param {Level} level
 */
export function legalMoves(position, level) {
  const moves = [];
  if (position.stock > 0 && !PILES.some((pile) => isPlainDiscard(position, pile))) {
    moves.push("d");
  }
  for (const from of PILES) {
    const card = topCard(position, from);
    if (!card) {
      continue;
    }
    if (isPlainDiscard(position, from) || (level !== "hardest" && beats(position.piles[from].at(-2), card))) {
      moves.push(`x${from + 1}`);
    }
    const isFreeAce = isAce(card) && (level === "easy" || level === "easiest");
    for (const to of PILES) {
      const target = topCard(position, to);
      if (!target || (isFreeAce && !isAce(target))) {
        moves.push(`m${from + 1}${to + 1}`);
      }
      if (level === "easiest" && from < to && card[0] === target?.[0] && !isAce(card)) {
        moves.push(`p${from + 1}${to + 1}`);
      }
    }
  }
  return moves.sort();
}

/**
 * The position after a legal move other than undo.
 * @param {Position} position
 * @param {string} move
 * @param {string[]} [row] the cards of a deal, if they are known
 * @returns {Position}
 */
export function applyMove(position, move, row = PILES.map(() => FACE_DOWN)) {
  const piles = position.piles.map((pile) => [...pile]);
  let { stock, left } = position;
  if (move === "d") {
    for (const pile of PILES) {
      piles[pile].push(row[pile]);
    }
    stock -= PILES.length;
  } else if (move[0] === "m") {
    const [from, to] = pilesOf(move);
    piles[to].push(...piles[from].splice(-1));
  } else {
    for (const pile of pilesOf(move)) {
      piles[pile].pop();
      left -= 1;
    }
  }
  return { piles, stock, left };
}

/**
 * How many rows have been dealt, from 1 to 13.
 * @param {{stock: number}} position
 */
export function rowOf({ stock }) {
  return ROWS - stock / 4;
}
