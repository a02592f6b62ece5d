// Shows other players' boards side by side.

/** @import {Player, ShownBoard, ShownStatus} from "./types.js" */

import { showAvatar } from "./avatars.js";
import { BoardView } from "./board.js";
import { find, fromTemplate, setChildren, setText } from "./dom.js";
import { pointOut } from "./marks.js";
import { PILES } from "./rules.js";
import { describeAdvice, describePile, joinWithDots, percent, STATUS_WORDS } from "./words.js";

export class Gallery {
  #root = find("#gallery");
  /** @type {Map<string, {figure: HTMLElement, view: BoardView, advice?: string}>} */
  #frames = new Map();

  /**
   * @param {(Pick<Player, "id" | "name" | "avatar" | "kind" | "left"> & {status: ShownStatus})[]} players
   * @param {Map<string, ShownBoard>} boards by player; one who has none is left out
   */
  show(players, boards) {
    const figures = [];
    for (const player of players) {
      const board = boards.get(player.id);
      if (board) {
        const { figure, view, advice } = Object.assign(this.#frameOf(player.id), { advice: board.advice });
        const notes = [board.held && "held back", STATUS_WORDS[player.status], `${player.left} left`];
        view.show(board);
        pointOut(view, advice);
        setText(find(".chance", figure), captionOf(board, player.status));
        showAvatar(figure, player.avatar);
        setText(find(".name", figure), labelOf(player));
        setText(find(".note", figure), joinWithDots(notes));
        find(".board", figure).setAttribute("aria-label", PILES.map((pile) => describePile(board, pile)).join(". "));
        figures.push(figure);
      }
    }
    setChildren(this.#root, figures);
    this.#root.dataset.boards = String(figures.length);
    this.#root.classList.toggle("with-chances", this.#root.querySelector(".chance:not(:empty)") !== null);
    for (const [player, { figure, view }] of this.#frames) {
      if (!figures.includes(figure)) {
        view.dispose();
        this.#frames.delete(player);
      }
    }
  }

  /** @param {string} player */
  #frameOf(player) {
    let frame = this.#frames.get(player);
    if (!frame) {
      const figure = fromTemplate("gallery-template");
      figure.dataset.player = player;
      /** @type {BoardView} */
      const view = new BoardView(find(".board", figure), () => pointOut(view, frame?.advice));
      frame = { figure, view };
      this.#frames.set(player, frame);
    }
    return frame;
  }
}

/**
 * A ghost must not pass for the person. A bot's name says what it is.
 * @param {Pick<Player, "name" | "kind">} player
 */
function labelOf({ name, kind }) {
  return kind === "ghost" ? `${name}’s ghost` : name;
}

/**
 * A chance that is not of the board as it stands says how old it is.
 * @param {ShownBoard} board
 */
function chanceOn({ chance, last_row }) {
  if (chance !== undefined) {
    return `Chance to clear ${percent(chance)}`;
  }
  return last_row && `Chance to clear ${percent(last_row.after)} after row ${last_row.row}`;
}

/**
 * A finished board has no chance left to tell.
 * @param {ShownBoard} board
 * @param {ShownStatus} status
 */
function captionOf(board, status) {
  const isOpen = status === "playing" && board.left > 0;
  return joinWithDots([isOpen && chanceOn(board), board.advice && `Better: ${describeAdvice(board.advice, board)}`]);
}
