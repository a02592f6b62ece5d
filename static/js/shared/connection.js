// One WebSocket that keeps itself alive, and the server's clock.

/** @import {Message, Refusal, Send} from "./types.js" */

const PING_MS = 2000;
// Together with PING_MS, this has a dead network noticed within about eight seconds.
const ANSWER_MS = 5000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
const FAILURES_BEFORE_ASKING_WHY = 2;
const FIRST_FINAL_CLOSE_CODE = 4000;

/**
 * @typedef {object} Listener
 * @property {(message: Message) => void} message
 * @property {(state: "live" | "reconnecting" | "closed", reason?: string) => void} state
 */

export class Connection {
  #path;
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #retryTimer = 0;
  /** When the oldest unanswered ping or connection attempt was made, or 0. */
  #askedAt = 0;
  #clockOffset = 0;
  /** Why sockets fail although plain requests reach the server. */
  #diagnosis = "";
  /** @type {Refusal | undefined} */
  #lastRefusal;

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    setInterval(() => this.#ping(), PING_MS);
    addEventListener("online", () => this.#retryNow());
    document.addEventListener("visibilitychange", () => this.#retryNow());
    this.#open();
  }

  /** The server's time, in Unix milliseconds. */
  now() {
    return Date.now() + this.#clockOffset;
  }

  /**
   * Drops the message if the socket is down.
   * @type {Send}
   */
  send = (message) => {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify(message));
    }
  };

  #open() {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = 0;
    this.#askedAt = Date.now();
    this.#socket = new WebSocket(new URL(this.#path, location.href.replace(/^http/, "ws")));
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#lost(event.code);
  }

  /** @param {Message} message */
  #receive(message) {
    this.#askedAt = 0;
    if ("now" in message) {
      this.#clockOffset = message.now - Date.now();
    }
    if (message.type === "error") {
      this.#lastRefusal = message;
    } else if (message.type === "room") {
      this.#failures = 0;
      this.#diagnosis = "";
      this.#listener.state("live");
    }
    this.#listener.message(message);
  }

  #ping() {
    if (!this.#socket) {
      return;
    }
    if (!this.#askedAt) {
      this.#askedAt = Date.now();
      this.send({ type: "ping" });
    } else if (Date.now() - this.#askedAt > ANSWER_MS) {
      this.#lost(0);
    }
  }

  #retryNow() {
    if (this.#retryTimer && !document.hidden) {
      this.#open();
    }
  }

  /** @param {number} closeCode */
  #lost(closeCode) {
    if (this.#socket) {
      // A dead socket can take a minute to close, so nothing more is expected of it.
      Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
      this.#socket = undefined;
    }
    if (closeCode >= FIRST_FINAL_CLOSE_CODE) {
      this.#listener.state("closed", this.#lastRefusal?.message);
      return;
    }
    this.#listener.state("reconnecting", this.#diagnosis);
    // The jitter keeps a restarted server from being hit by everyone at once.
    const pause = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures) * (0.5 + Math.random() / 2);
    this.#retryTimer = setTimeout(() => this.#open(), pause);
    this.#failures += 1;
    if (this.#failures > FAILURES_BEFORE_ASKING_WHY) {
      this.#askWhy();
    }
  }

  /**
   * A browser hides why an upgrade failed, but shows the answer to a plain request.
   * It is reported only if the next socket fails too, as the server may just have come back.
   */
  async #askWhy() {
    try {
      /** @type {Refusal} */
      const refusal = await (await fetch(this.#path, { signal: AbortSignal.timeout(ANSWER_MS) })).json();
      this.#diagnosis = refusal.message;
      if (refusal.code === "unauthorized") {
        location.reload();
      }
    } catch {
      this.#diagnosis = "";
    }
  }
}
