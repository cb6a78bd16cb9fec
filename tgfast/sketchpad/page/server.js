// Requests to the server. Their paths are relative, so they carry the address's token.

import { dialog } from "./dom.js";

/** The server has said why it cannot do something. */
export class Refusal extends Error {
  /** @param {Fault[]} faults @param {boolean} isForeign */
  constructor(faults, isForeign = false) {
    super(faults.map((fault) => fault.cause).join("\n"));
    this.faults = faults;
    this.isForeign = isForeign;
  }
}

/** The server tells them at the start. @type {Start["limits"]} */
export const limits = { bytes: Infinity, characters: Infinity, points: Infinity };

export class Lost extends Error {}

/** @typedef {{ signal?: AbortSignal, progress?: (count: number) => void }} Waiting */

/**
 * @param {string} method @param {string} path @param {unknown} [message] @param {Waiting} waiting
 * @returns {Promise<any>}
 */
export async function request(method, path, message, { signal, progress } = {}) {
  let rest = "";
  try {
    const response = await fetch(path, { method, body: JSON.stringify(message), signal });
    if (!response.ok || !response.body) throw new Lost();
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const lines = (rest + part.value).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) progress?.(JSON.parse(line).progress);
    }
  } catch (error) {
    if (signal?.aborted) throw error;
    dialog("lost").showModal();
    throw new Lost();
  }
  const reply = JSON.parse(rest);
  if (reply.faults) throw new Refusal(reply.faults, reply.is_foreign);
  return reply.answer;
}

/**
 * @template {keyof Tasks} T
 * @param {T} task @param {Tasks[T][0]} message @param {Waiting} [waiting]
 * @returns {Promise<Tasks[T][1]>}
 */
export const ask = (task, message, waiting) => request("POST", `tasks/${task}`, message, waiting);

/**
 * Calls that come while one runs are made up for by one more, with the last argument.
 * @template A
 * @param {(argument: A) => Promise<void>} work
 */
export function latest(work) {
  /** @type {[A] | null} */
  let waiting = null;
  /** @type {Promise<void> | null} */
  let running = null;
  async function run() {
    try {
      while (waiting) {
        const [argument] = waiting;
        waiting = null;
        await work(argument);
      }
    } finally {
      running = null;
    }
  }
  return (/** @type {A} */ argument) => {
    waiting = [argument];
    running ??= Promise.resolve().then(run);
    return running;
  };
}
