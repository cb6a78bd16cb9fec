// Short messages over the figure, and the progress of slow work.

import { button, byId, fill, html, message } from "./dom.js";
import { Lost, Refusal } from "./server.js";

const SHOWN_MS = 7000;
let timer = 0;

/** @param {string} text @param {"news" | "fault"} kind */
export function tell(text, kind = "news") {
  const notice = byId("notice");
  notice.className = kind;
  fill(notice, ...(text ? message(text) : []));
  clearTimeout(timer);
  timer = setTimeout(() => fill(notice), SHOWN_MS + 30 * text.length);
}

/** A refusal that no caller has a better place for. */
export function tellOfRefusals() {
  addEventListener("unhandledrejection", (event) => {
    const { reason } = event;
    if (reason instanceof Refusal) tell(reason.message, "fault");
    if (reason instanceof Refusal || reason instanceof Lost) event.preventDefault();
  });
}

/** Slow work, shown in a box with a button that stops it. Starting again stops the run before. */
export class Job {
  /** @type {AbortController | null} */
  #running = null;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
  }

  get isRunning() {
    return this.#running !== null;
  }

  stop() {
    this.#running?.abort();
  }

  /**
   * @template T
   * @param {(count: number) => string} words
   * @param {(waiting: import("./server.js").Waiting) => Promise<T>} work
   * @returns {Promise<T | null>} null if it was stopped or refused, which the box then says
   */
  async run(words, work) {
    this.stop();
    const own = new AbortController();
    this.#running = own;
    const [label, clock, start] = [html("span", {}, words(0)), html("span"), Date.now()];
    const stop = button("Stop", () => own.abort());
    clock.ariaHidden = "true";
    fill(this.box, html("div", { class: "working" }, html("progress"), label, clock, stop));
    /** @type {HTMLElement | null} */
    let ending = null;
    try {
      return await work({
        signal: own.signal,
        progress(count) {
          if (label.textContent !== words(count)) fill(label, words(count));
          fill(clock, `${Math.round((Date.now() - start) / 1000)} s`);
        },
      });
    } catch (error) {
      if (error instanceof Refusal)
        ending = html("p", { class: "fault" }, ...message(error.message));
      else if (own.signal.aborted) ending = html("p", { class: "quiet" }, "Stopped.");
      else throw error;
      return null;
    } finally {
      if (this.#running === own) {
        this.#running = null;
        fill(this.box, ending);
      }
    }
  }
}
