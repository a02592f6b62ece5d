// The room's buttons and links: which show, and what each sends.

/** @import {Room, Send, Status} from "../shared/types.js" */

import { onConfirmedClick } from "../shared/confirm.js";
import { find, setEnabled, setText } from "../shared/dom.js";
import { chooseOwnZone } from "../shared/localtime.js";
import { me } from "../shared/roomstate.js";
import { endOffer, startLabel } from "./headlines.js";

export class Actions {
  /** @type {Room | undefined} */
  #room;
  #wantsReview = false;
  #isLive = false;
  #isPlaying = false;

  /**
   * @param {Send} send
   * @param {() => string | undefined} typedSeed
   */
  constructor(send, typedSeed) {
    const race = () => this.#room?.race ?? 0;
    const start = () => send({ type: "start", race: race() + 1, seed: typedSeed() });
    chooseOwnZone();
    find("#start").addEventListener("click", start);
    find("#end").addEventListener("click", () => send({ type: "end", race: race() }));
    find("#same-deal").addEventListener("click", () =>
      send({ type: "start", race: race() + 1, seed: this.#room?.seed }),
    );
    find("#review-now").addEventListener("click", () => {
      this.#wantsReview = send({ type: "resign", race: race() });
    });
    onConfirmedClick(find("#new-deal"), start, () => this.#isLive && this.#isPlaying);
    for (const type of /** @type {const} */ (["end_soon", "end_round", "void_round", "end_cup", "resign"])) {
      onConfirmedClick(
        buttonFor(type),
        () => send({ type, race: race() }),
        () => this.#isLive,
      );
    }
  }

  /**
   * @param {Room} room
   * @param {Status | undefined} boardStatus in practice a board can be stuck while its game goes on
   * @param {boolean} isLive whether the connection is up
   */
  show(room, boardStatus, isLive) {
    this.#isLive = isLive;
    this.#isPlaying = boardStatus === "playing";
    for (const button of document.querySelectorAll(
      ".next > button:not(#invite), #cup-actions button, #review-now, #new-deal, #resign, #bots button",
    )) {
      setEnabled(button, isLive);
    }
    this.#room = room;
    const may = new Set(room.may);
    const offersReview = boardStatus === "stuck" && may.has("restart");
    find("#review-now").hidden = !offersReview;
    find("#level").hidden = offersReview;
    find("#same-deal").hidden = !(room.phase === "finished" && may.has("start") && room.mode === "practice");
    if (this.#wantsReview && room.game) {
      this.#wantsReview = false;
      location.assign(`${document.body.dataset.base}/g/${room.game}`);
    }
    const start = find("#start");
    setText(start, startLabel(room));
    start.hidden = !start.textContent;
    setEnabled(start, isLive && (may.has("start") || (may.has("ready") && !me(room)?.ready)));
    find("#end").hidden = endOffer(room) !== "end";
    find("#end-soon").hidden = endOffer(room) !== "end_soon";
    for (const action of /** @type {const} */ (["end_round", "void_round", "end_cup"])) {
      buttonFor(action).hidden = !may.has(action) || !room.cup;
    }
    find("#cup-actions").hidden = !document.querySelector("#cup-actions button:not([hidden])");
    link("#to-cup", room.cup?.over && room.cup.table.length > 0 ? `/cup/${room.cup.id}` : "");
    find("#resign").toggleAttribute("disabled", me(room)?.status !== "playing");
    find("#bots").hidden = !may.has("add_bot");
    for (const reactions of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".reactions"))) {
      reactions.hidden = !may.has("react");
    }
    showInvite(room);
    showGroupOffer(room);
    find("#match-again").hidden = !(room.quick && room.you && room.race > 0 && room.phase !== "lobby");
    find("#match-again input").setAttribute("value", room.level);
    link("#to-review", room.game && !room.counts_only && !room.cup?.over ? `/g/${room.game}` : "");
    // The player's own result has this link.
    link(
      "#to-daily",
      room.date && !room.you && !room.in_group && (room.game || room.counts_only)
        ? `/daily/${room.date}/${room.level}`
        : "",
    );
    find(".next").hidden = !document.querySelector(".next > :not([hidden])");

    setText(find("#seed"), room.seed ?? "Secret until this daily closes");
    setText(find("#commitment"), room.commitment ?? "");
    /** @type {HTMLInputElement | null} */
    const dealLink = document.querySelector("#deal-link");
    if (dealLink) {
      const address = new URL(dealLink.defaultValue);
      address.search = new URLSearchParams({ level: room.level, seed: room.seed ?? "" }).toString();
      dealLink.value = address.href;
    }
  }
}

/** @param {string} type of the message that the button sends */
function buttonFor(type) {
  return find(`#${type.replace("_", "-")}`);
}

/**
 * A host who is alone is led to Invite, and anyone else to the start.
 * @param {Room} room
 */
function showInvite(room) {
  /** @type {HTMLElement | null} */
  const invite = document.querySelector("#invite");
  const comesFirst = invite !== null && room.phase === "lobby" && room.players.every(({ id }) => id === room.you);
  find("#start").classList.toggle("primary", !comesFirst);
  invite?.classList.toggle("primary", comesFirst);
  invite?.toggleAttribute("hidden", room.phase !== "lobby");
}

/**
 * People who have raced each other can become a group. Once one of them has made it, the rest are invited.
 * @param {Room} room
 */
function showGroupOffer(room) {
  if (!room.you) {
    return;
  }
  const hasCompany = room.players.filter(({ kind }) => !kind).length > 1;
  const isBetweenRounds = room.cup?.over === false;
  find("#make-group").hidden = !room.may.includes("make_group") || !hasCompany || isBetweenRounds;
  link("#join-group", room.group_link && room.phase === "finished" ? `/group/${room.group_link}` : "");
}

/**
 * Points a link at one of the app's paths, or hides it.
 * @param {string} selector
 * @param {string} path
 */
function link(selector, path) {
  find(selector).hidden = !path;
  find(selector).setAttribute("href", document.body.dataset.base + path);
}
