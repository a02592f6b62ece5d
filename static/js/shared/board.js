// Draws positions. Each card keeps its element, so CSS glides it from wherever it was.

/** @import {Layout, Point} from "./geometry.js" */
/** @import {Position} from "./types.js" */

import { faceDownCard, showFace } from "./cards.js";
import { animate } from "./dom.js";
import { layOut } from "./geometry.js";
import { prefers } from "./preferences.js";
import { CARDS_TO_CLEAR, FACE_DOWN } from "./rules.js";

/** @type {Position} */
export const UNDEALT = { piles: [[], [], [], []], stock: 52, left: 48 };

// Discards lie above the tallest pile, so that they fly over it. Only the latest few are drawn with their faces.
const DISCARDS_DEPTH = 20;
const FACES_SHOWN = 3;

export class BoardView {
  /** @type {Layout | undefined} Unset until the board has a size. */
  layout;
  #resized;
  /** @type {HTMLElement | undefined} */
  #lifted;
  #stock;
  #waste;
  #position = UNDEALT;
  #size = { width: 0, height: 0 };
  /**
   * By card, or by pile number while still face down.
   * @type {Map<string | number, HTMLElement>}
   */
  #cards = new Map();
  /** @type {HTMLElement[]} The cards that have left the piles, oldest first. */
  #discards = [];
  #resizes = new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect));

  #layOutAgain = () => this.#resize(this.#size);

  /**
   * @param {HTMLElement} root holds buttons for the piles, stock and waste if the board can be played
   * @param {() => void} resized
   */
  constructor(root, resized) {
    this.root = root;
    this.#resized = resized;
    addEventListener("resize", this.#layOutAgain);
    this.#stock = root.querySelector(".stock");
    this.#waste = root.querySelector(".waste");
    this.#resizes.observe(root);
  }

  dispose() {
    this.#resizes.disconnect();
    removeEventListener("resize", this.#layOutAgain);
  }

  /** @param {Position} position */
  show(position) {
    this.#position = position;
    if (this.#size.width > 0) {
      this.#draw();
    }
  }

  /** Takes every card off the board, for a new game. */
  clear() {
    for (const element of [...this.#cards.values(), ...this.#discards.splice(0)]) {
      element.remove();
    }
    this.#cards.clear();
    this.show(UNDEALT);
  }

  /** @param {number} pile */
  topElement(pile) {
    return this.#cards.get(this.#position.piles[pile].at(-1) ?? "");
  }

  /**
   * Holds a pile's top card away from its place, or with no pile lets go.
   * @param {number} [pile]
   */
  lift(pile, dx = 0, dy = 0) {
    const card = pile === undefined ? undefined : this.topElement(pile);
    if (card !== this.#lifted) {
      this.#lifted?.classList.remove("lifted");
      this.#lifted = card;
    }
    card?.classList.add("lifted");
    card?.style.setProperty("--dx", `${dx}px`);
    card?.style.setProperty("--dy", `${dy}px`);
  }

  /** @param {{width: number, height: number}} size */
  #resize({ width, height }) {
    this.#size = { width, height };
    this.root.parentElement?.classList.toggle("sized", width > 0);
    this.root.classList.add("still");
    this.show(this.#position);
    this.#resized();
    flushStyles(this.root);
    this.root.classList.remove("still");
  }

  #draw() {
    const { piles } = this.#position;
    const sizes = piles.map((pile) => pile.length);
    const hand = prefers("left-handed") ? "left" : "right";
    const layout = layOut(this.#size.width, this.#size.height, sizes, this.#stock ? hand : undefined);
    this.layout = layout;
    this.#placeButtons(layout);

    const onTable = new Set();
    piles.forEach((cards, pile) => {
      cards.forEach((card, depth) => {
        const element = this.#elementFor(card, pile, layout.stock);
        element.classList.remove("gone", "buried");
        element.style.setProperty("--depth", String(depth + 1));
        place(element, layout.cards[pile][depth]);
        onTable.add(element);
      });
    });
    this.#discards = this.#discards.filter((element) => !onTable.has(element));
    for (const element of this.#cards.values()) {
      if (!onTable.has(element) && !this.#discards.includes(element)) {
        this.#discards.push(element);
      }
    }
    this.#placeDiscards(layout);
  }

  /**
   * On a board that can be played, the discards pile up. Any other card that leaves the piles fades away.
   * @param {Layout} layout
   */
  #placeDiscards({ waste, wasteStep }) {
    const count = this.#waste ? CARDS_TO_CLEAR - this.#position.left : 0;
    // Undoing a deal takes cards off the piles too. They are the latest to have left.
    for (const element of this.#waste ? this.#discards.splice(count) : []) {
      element.remove();
      this.#cards.delete([...this.#cards].find(([, known]) => known === element)?.[0] ?? "");
    }
    // Those that went before this page was opened are not known, and lie face down.
    while (this.#discards.length < count) {
      this.#discards.unshift(this.#addCard(waste));
    }
    this.#discards.forEach((element, index) => {
      element.classList.add("gone");
      element.classList.toggle("buried", index < count - FACES_SHOWN);
      element.style.setProperty("--depth", String(DISCARDS_DEPTH + index));
      element.style.setProperty("--tilt", `${((index * 7) % 9) - 4}deg`);
      place(element, { x: waste.x + index * wasteStep.x, y: waste.y + index * wasteStep.y });
    });
  }

  /** @param {Layout} layout */
  #placeButtons(layout) {
    // These are set on the parent because the table's messages use them too.
    this.root.parentElement?.style.setProperty("--card-width", `${layout.cardWidth}px`);
    this.root.parentElement?.style.setProperty("--pile-height", `${layout.pileHeight}px`);
    this.root.querySelectorAll(".pile").forEach((button, pile) => {
      place(button, layout.piles[pile]);
    });
    place(this.#stock, layout.stock);
    place(this.#waste, layout.waste);
  }

  /**
   * A new card starts at the stock. One that is already on its way, face down, is turned over.
   * @param {string} card
   * @param {number} pile
   * @param {Point} stock
   */
  #elementFor(card, pile, stock) {
    const key = card === FACE_DOWN ? pile : card;
    const known = this.#cards.get(key);
    if (known) {
      return known;
    }
    const element = this.#cards.get(pile) ?? flushStyles(this.#addCard(stock));
    this.#cards.delete(pile);
    this.#cards.set(key, element);
    if (card !== FACE_DOWN) {
      showFace(element, card);
      animate(element, { transform: ["scaleX(0.2)", "none"] }, 140);
    }
    return element;
  }

  /** @param {Point} point */
  #addCard(point) {
    const element = faceDownCard();
    place(element, point);
    return this.root.appendChild(element);
  }
}

/**
 * @param {Element | null} element
 * @param {Point} point
 */
function place(element, { x, y }) {
  if (element instanceof HTMLElement) {
    element.style.setProperty("--x", `${x}px`);
    element.style.setProperty("--y", `${y}px`);
  }
}

/**
 * Makes the browser take in the present styles, which the next transition then starts from.
 * @param {HTMLElement} element
 */
function flushStyles(element) {
  element.getBoundingClientRect();
  return element;
}
