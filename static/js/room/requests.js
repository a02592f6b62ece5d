// Sends what a button or a setting asks for, and says so when it did not get through.
// Unlike moves, requests are not queued: a resignation that arrived a minute late would be a surprise.

/** @import {Send} from "../shared/types.js" */

export class Requests {
  #send;
  #alert;
  #isUnanswered = false;

  /**
   * @param {Send} send
   * @param {(text: string) => void} alert
   */
  constructor(send, alert) {
    this.#send = send;
    this.#alert = alert;
  }

  /** @type {Send} */
  send = (message) => {
    const isSent = this.#send(message);
    this.#isUnanswered ||= isSent;
    if (!isSent) {
      this.#alert("That was not sent. Try again when the connection is back.");
    }
    return isSent;
  };

  /** Any message from the server shows that the socket was alive after the last request. */
  answered() {
    this.#isUnanswered = false;
  }

  /** A dead network takes seconds to notice, and swallows what is sent meanwhile. */
  reconnected() {
    if (this.#isUnanswered) {
      this.#alert("Your last request may not have arrived. If nothing changed, try again.");
    }
  }
}
