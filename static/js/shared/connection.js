// Keeps one WebSocket open, reconnecting when it is lost, and tracks the server's clock.

/** @import {Message, Refusal, Send} from "./types.js" */
/** @import {Changes} from "./changes.js" */

import { Expander } from "./changes.js";

const PING_MS = 2000;
// Together with PING_MS, this has a dead network noticed within about eight seconds.
const ANSWER_MS = 5000;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 4000;
const PROBE_MS = 2000;
// A reason is shown only after this many failures, since a server that has just come back explains the first ones.
const FAILURES_BEFORE_REASON = 2;
const FIRST_FINAL_CLOSE_CODE = 4000;

/**
 * @typedef {object} Listener
 * @property {(message: Message) => void} message
 * @property {(state: "live" | "reconnecting" | "closed", reason?: string, code?: string) => void} state
 */

export class Connection {
  #path;
  #listener;
  /** @type {WebSocket | undefined} */
  #socket;
  #expander = new Expander();
  #failures = 0;
  #retryTimer = 0;
  /** When the oldest unanswered ping or connection attempt was made, or 0. */
  #askedAt = 0;
  #clockOffset = 0;
  /** @type {Refusal | undefined} */
  #lastRefusal;
  /** This is what the server answered to the latest probe. */
  #reason = "";
  #closing = new AbortController();

  /**
   * @param {string} path
   * @param {Listener} listener
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    const { signal } = this.#closing;
    const pings = setInterval(() => this.#ping(), PING_MS);
    signal.onabort = () => clearInterval(pings);
    addEventListener("online", () => this.#retryNow(), { signal });
    document.addEventListener("visibilitychange", () => this.#retryNow(), { signal });
    this.#open();
  }

  /** Ends the connection for good. The listener is told nothing more. */
  close() {
    this.#closing.abort();
    clearTimeout(this.#retryTimer);
    this.#drop();
  }

  /** The server's time, in Unix milliseconds. */
  now() {
    return Date.now() + this.#clockOffset;
  }

  /** @type {Send} */
  send = (message) => {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) {
      this.#socket?.send(JSON.stringify(message));
    }
    return isOpen;
  };

  #open() {
    this.#askedAt = Date.now();
    const address = new URL(this.#path, location.href.replace(/^http/, "ws"));
    address.searchParams.set("compact", "1");
    this.#socket = new WebSocket(address);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#lost(event.code);
  }

  /** @param {Message | Changes} message */
  #receive(message) {
    this.#askedAt = 0;
    if ("now" in message) {
      this.#clockOffset = message.now - Date.now();
    }
    if (message.type === "error") {
      this.#lastRefusal = message;
    } else if (message.type === "room") {
      this.#failures = 0;
      this.#reason = "";
      this.#listener.state("live");
    }
    this.#listener.message(this.#expander.expand(message, this.now()));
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
      this.#reconnect();
    }
  }

  #drop() {
    if (this.#socket) {
      // A dead socket can take a minute to close, so nothing more is expected of it.
      Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
      this.#socket = undefined;
    }
  }

  /** @param {number} closeCode */
  #lost(closeCode) {
    this.#drop();
    if (closeCode >= FIRST_FINAL_CLOSE_CODE) {
      this.#listener.state("closed", this.#lastRefusal?.message, this.#lastRefusal?.code);
      return;
    }
    this.#retryLater();
  }

  #retryLater() {
    this.#listener.state("reconnecting", this.#failures > FAILURES_BEFORE_REASON ? this.#reason : "");
    // The jitter keeps a restarted server from being hit by everyone at once.
    const pause = Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** this.#failures) * (0.5 + Math.random() / 2);
    this.#retryTimer = setTimeout(() => this.#reconnect(), pause);
    this.#failures += 1;
  }

  async #reconnect() {
    clearTimeout(this.#retryTimer);
    this.#retryTimer = 0;
    const { isDown, refusal } = await probe(this.#path);
    if (this.#closing.signal.aborted) {
      return;
    }
    this.#reason = refusal?.message ?? "";
    if (refusal?.code === "unauthorized") {
      location.reload();
    } else if (isDown) {
      this.#retryLater();
    } else {
      this.#open();
    }
  }
}

/**
 * Asks for a socket's address with a plain request. Firefox delays each new socket after a failed one, by up to a
 * minute, so none is opened while the server is known to be down. The answer also says why an upgrade would fail,
 * which a browser hides.
 * @param {string} path
 * @returns {Promise<{isDown: boolean, refusal?: Refusal}>}
 */
async function probe(path) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PROBE_MS);
  try {
    const response = await fetch(path, { signal: patience.signal });
    // A proxy's own error page is not JSON.
    const refusal = await response.json().catch(() => undefined);
    return { isDown: response.status >= 500 || response.status === 429, refusal };
  } catch {
    // Silence may come from a dead connection that the browser reused. A socket always gets a new one.
    return { isDown: !patience.signal.aborted };
  } finally {
    clearTimeout(timer);
  }
}
