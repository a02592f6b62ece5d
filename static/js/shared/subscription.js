// Keeps open the WebSocket on which the server pushes a page's changes.

const FIRST_RETRY_MS = 1000;
const LAST_RETRY_MS = 30_000;
// The server says something at least every half minute.
const SILENCE_MS = 75_000;

/**
 * How long to wait before another try. The jitter keeps a restarted server from being hit by everyone at once.
 * @param {number} failures since the last message
 */
export function retryPause(failures) {
  return Math.min(LAST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures) * (0.5 + Math.random() / 2);
}

/** @template {{type: string}} Update */
export class Subscription {
  #path;
  #receive;
  #lost;
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  /** While there is a socket this gives up on it, and otherwise it opens the next. */
  #timer = 0;

  /**
   * @param {string} path under the site's base
   * @param {(update: Update) => void} receive gets the whole present state again from each new socket
   * @param {() => void} [lost]
   */
  constructor(path, receive, lost) {
    this.#path = path;
    this.#receive = receive;
    this.#lost = lost;
    const retryNow = () => !this.#socket && !document.hidden && this.#open();
    addEventListener("online", retryNow);
    document.addEventListener("visibilitychange", retryNow);
    this.#open();
  }

  /** @param {string} path */
  moveTo(path) {
    if (path !== this.#path) {
      this.#path = path;
      this.#open();
    }
  }

  #open() {
    this.#drop();
    this.#socket = new WebSocket(
      new URL(document.body.dataset.base + this.#path, location.href.replace(/^http/, "ws")),
    );
    this.#socket.onclose = () => this.#retryLater();
    this.#socket.onmessage = (event) => {
      const update = JSON.parse(event.data);
      if (update.type !== "error") {
        this.#failures = 0;
        this.#after(SILENCE_MS, () => this.#retryLater());
        this.#receive(update);
      }
    };
    this.#after(SILENCE_MS, () => this.#retryLater());
  }

  #retryLater() {
    this.#drop();
    this.#lost?.();
    this.#after(retryPause(this.#failures++), () => this.#open());
  }

  #drop() {
    if (this.#socket) {
      Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
      this.#socket = undefined;
    }
  }

  /**
   * @param {number} pause
   * @param {() => void} act
   */
  #after(pause, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, pause);
  }
}
