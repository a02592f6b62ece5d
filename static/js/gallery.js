// Other players' boards, side by side.

/** @import {Board, Room, Send} from "./types.js" */

import { BoardView } from "./board.js";
import { find, fromTemplate, setChildren, setText } from "./dom.js";
import { PILES } from "./rules.js";
import { isRacer, ranked } from "./story.js";
import { describePile, dotted, STATUS_WORDS } from "./words.js";

// The server sends every board up to this many racers, and beyond it only those that are followed.
const MAX_BOARDS = 8;

export class Gallery {
  #root = find("#gallery");
  /** @type {Map<string, Board>} */
  #boards = new Map();
  /** @type {Map<string, {figure: HTMLElement, view: BoardView}>} */
  #frames = new Map();
  #following = "";
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** Forgets the boards of the last race. */
  reset() {
    this.#boards.clear();
    this.#keepOnly([]);
  }

  /** The next socket will not know whom this one followed. */
  disconnected() {
    this.#following = "";
  }

  /** @param {Board} board */
  receive(board) {
    this.#boards.set(board.player, board);
  }

  /** @param {Room} room */
  show(room) {
    const leaders = ranked(room).filter(isRacer);
    const ids = leaders.slice(0, MAX_BOARDS).map(({ id }) => id);
    if (leaders.length > MAX_BOARDS) {
      this.#follow(ids);
    }
    this.#keepOnly(ids);
    const figures = [];
    // Boards keep their seats during a race: the standings do the overtaking.
    for (const player of room.phase === "finished" ? leaders : room.players) {
      const board = this.#boards.get(player.id);
      if (board && ids.includes(player.id)) {
        const { figure, view } = this.#frameOf(player.id);
        view.show(board);
        setText(find(".name", figure), player.name);
        setText(
          find(".note", figure),
          dotted([board.held && "held back", STATUS_WORDS[player.status], `${player.left} left`]),
        );
        find(".board", figure).setAttribute("aria-label", PILES.map((pile) => describePile(board, pile)).join(". "));
        figures.push(figure);
      }
    }
    setChildren(this.#root, figures);
  }

  /** @param {string[]} ids */
  #follow(ids) {
    const following = [...ids].sort().join();
    if (following !== this.#following) {
      this.#following = following;
      this.#send({ type: "follow", ids });
    }
  }

  /** @param {string} player */
  #frameOf(player) {
    let frame = this.#frames.get(player);
    if (!frame) {
      const figure = fromTemplate("gallery-template");
      frame = { figure, view: new BoardView(find(".board", figure)) };
      this.#frames.set(player, frame);
    }
    return frame;
  }

  /** @param {string[]} players */
  #keepOnly(players) {
    for (const [player, { figure, view }] of this.#frames) {
      if (!players.includes(player)) {
        view.dispose();
        figure.remove();
        this.#frames.delete(player);
      }
    }
  }
}
