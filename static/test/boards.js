/** A board message from piles written such as "JD 5D||9H|JC". */
export function board(n, piles, more = {}) {
  const cards = piles.split("|").map((pile) => pile.split(" ").filter(Boolean));
  return { type: "board", race: 1, n, piles: cards, stock: 48, left: 48, status: "playing", undoable: n, ...more };
}
