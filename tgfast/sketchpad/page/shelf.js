// Keeps the open sketch on the server's shelf, under the key that the address ends in.

import { byId, fill } from "./dom.js";
import { tell } from "./notices.js";
import { latest, Refusal, request } from "./server.js";
import * as sketch from "./sketch.js";

const KEY = /^[0-9a-f]{16}$/;

/** @type {WeakMap<Work, string>} */
const keys = new WeakMap();
/** Each one's state when it was last kept. @type {WeakMap<Work, string>} */
const kept = new WeakMap();
/** @type {Set<Work>} */
const unkept = new Set();

/** @param {Work} work */
const stateOf = (work) => JSON.stringify([work.now, work.view]);
export const openKey = () => keys.get(sketch.work);

const keep = latest(async () => {
  for (const work of unkept) {
    const [key, state] = [keys.get(work), stateOf(work)];
    const reply = await request("PUT", `sketches/${key}`, {
      ...work,
      revision: work.revision + 1,
    }).catch((error) => {
      if (error instanceof Refusal)
        tell(`This sketch could not be kept: ${error.message}.`, "fault");
    });
    if (!reply) continue;
    work.revision += 1;
    kept.set(work, state);
    if (stateOf(work) === state) unkept.delete(work);
    if (reply === key) continue;
    keys.set(work, reply);
    if (work === sketch.work) history.replaceState(null, "", `#${reply}`);
    tell("This sketch was changed in another tab too. Both are kept, under Start.");
  }
  fill(byId("kept"), unkept.size ? "Not kept" : "Kept on this computer");
});

/** @param {Work} work @param {string} [key] */
export function put(work, key = crypto.randomUUID().replaceAll("-", "").slice(-16)) {
  keys.set(work, key);
  history.replaceState(null, "", `#${key}`);
  fill(byId("kept"), work.revision ? "Kept on this computer" : "");
  return sketch.load(work);
}

/** Says whether there is such a sketch. @param {string} key */
export async function take(key) {
  /** @type {Work | null} */
  const work = KEY.test(key) ? await request("GET", `sketches/${key}`) : null;
  if (!work) return false;
  kept.set(work, stateOf(work));
  await put(work, key);
  return true;
}

/** @returns {Promise<{ key: string, title: string, beginning: string, changed: number }[]>} */
export const listing = () => request("GET", "sketches");
/** @param {string} key */
export const discard = (key) => request("DELETE", `sketches/${key}`);

sketch.events.addEventListener("changed", () => {
  const { work } = sketch;
  const isBlank = !work.now.text && !work.past.length && !work.future.length;
  if (isBlank || !keys.has(work) || kept.get(work) === stateOf(work)) return;
  unkept.add(work);
  fill(byId("kept"), "Keeping…");
  keep(null);
});

addEventListener("beforeunload", (event) => {
  if (unkept.size) event.preventDefault();
});
