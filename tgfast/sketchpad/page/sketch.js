// The open sketch: its versions, and its figure. Changes wait for each other, in their order.

import * as canvas from "./canvas.js";
import { ask, latest, limits, Refusal } from "./server.js";

const MOST_VERSIONS = 100;
const MOST_CHARACTERS_OF_VERSIONS = 500_000;
const BURST_MS = 1000; // keys that come closer together are undone together
const [TYPING_MS, VIEWING_MS] = [250, 100];

/**
 * `changed` is for whatever must be kept. `stepped`, and `drawn` after a step, have the names that
 * there were before it in their detail.
 */
export const events = new EventTarget();

/** @param {Sketch} sketch @returns {Version} */
const versionOf = (sketch) => ({ text: sketch.text, drawn: sketch });

/** @param {Sketch} sketch @returns {Work} */
export const workOn = (sketch = { text: "", places: {}, hidden: [] }, title = "") => ({
  now: versionOf(sketch),
  title,
  past: [],
  future: [],
  view: null,
  revision: 0,
});

export let work = workOn();
/** @type {Figure | null} */
export let figure = null;
/** What is wrong with the text. @type {Refusal | null} */
export let refusal = null;

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let [typedAt, typing, viewing] = [0, 0, 0];

/** @returns {Seen} */
export const seen = () => ({ sketch: work.now.drawn, view: canvas.sketchView() });

/** @template T @param {() => Promise<T>} change */
export async function inTurn(change) {
  const done = queue.then(change);
  queue = done.catch(() => {});
  return done;
}

const names = () => figure?.things.map((each) => each.name) ?? [];

function remember() {
  const room = Math.floor(
    MOST_CHARACTERS_OF_VERSIONS /
      Math.max(work.now.text.length, ...work.past.map((each) => each.text.length)),
  );
  work.past = [...work.past, work.now].slice(-Math.min(room, MOST_VERSIONS));
  work.future = [];
  typedAt = 0;
}

/** @param {Version} version */
function become(version) {
  work.now = version;
  events.dispatchEvent(new Event("changed"));
}

/** A text that cannot be drawn leaves the last figure as it is. */
async function draw({ fits = false, isStep = false } = {}) {
  const [own, { text, drawn }, view] = [work, work.now, canvas.sketchView()];
  const known = names();
  let [sketch, fault, next] = [{ ...drawn, text }, /** @type {Refusal | null} */ (null), figure];
  try {
    next = await ask("draw", { sketch, view, fits });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    [sketch, fault] = [drawn, error];
    if (drawn.text !== text) next = await ask("draw", { sketch, view, fits }).catch(() => figure);
  }
  if (own !== work) return;
  [figure, refusal] = [next, fault];
  if (figure) {
    // A point keeps its place while its line is being retyped.
    const all = { ...drawn.places, ...figure.places };
    const places = Object.keys(all).length > limits.points ? figure.places : all;
    if (figure.view.scale !== view.scale || fits) canvas.setView(figure.view, true);
    work.view = canvas.sketchView();
    become({ text: work.now.text, drawn: { ...sketch, places } });
  }
  canvas.show("figure", figure?.picture ?? null);
  events.dispatchEvent(new CustomEvent("drawn", { detail: isStep ? known : null }));
}

/** A change never leaves points out of a view that had them all. @param {Parameters<typeof draw>[0]} [how] */
async function drawChanged(how) {
  const wasInView = canvas.isInView();
  await draw(how);
  if (wasInView && !canvas.isInView()) await draw({ fits: true });
}

const drawTyped = latest(() => inTurn(() => drawChanged({ isStep: true })));
const drawViewed = latest(() => inTurn(draw));
export const fit = () => inTurn(() => draw({ fits: true }));

/** @param {Work} other */
export function load(other) {
  return inTurn(async () => {
    [work, figure, typedAt] = [other, null, 0];
    canvas.showStage(null);
    canvas.loci.clear();
    canvas.setView(other.view ?? { ...canvas.sketchView(), centre: [0, 0], scale: 250 }, true);
    events.dispatchEvent(new Event("loaded"));
    await draw({ fits: !other.view });
  });
}

/** @param {string} text */
export function type(text) {
  if (Date.now() - typedAt > BURST_MS) remember();
  typedAt = Date.now();
  canvas.showStage(null);
  become({ ...work.now, text });
  clearTimeout(typing);
  typing = setTimeout(drawTyped, TYPING_MS);
}

/** For a change that is waiting in turn. Returns the sketch once its text has been drawn. */
export async function settled() {
  if (work.now.text !== work.now.drawn.text) await draw({ isStep: true });
  if (refusal) throw new Refusal([{ cause: "the text has an error; mend it first, or undo it" }]);
  return work.now.drawn;
}

/** @param {(sketch: Sketch) => Promise<Sketch> | Sketch} edit @param {{ fits?: boolean, isStep?: boolean }} how */
export function change(edit, how = {}) {
  return inTurn(async () => {
    const [sketch, { text }] = [await settled(), work.now];
    const next = await edit(sketch);
    if (text !== work.now.text)
      throw new Refusal([{ cause: "the text changed meanwhile; try that again" }]);
    canvas.showStage(null);
    remember();
    become(versionOf(next));
    if (how.isStep) events.dispatchEvent(new CustomEvent("stepped", { detail: names() }));
    await drawChanged(how);
  });
}

/** @param {"past" | "future"} from @param {"past" | "future"} to */
function travel(from, to) {
  return inTurn(async () => {
    const version = work[from].pop();
    if (!version) return;
    work[to].push(work.now);
    typedAt = 0;
    canvas.showStage(null);
    become(version);
    await drawChanged();
  });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");

/**
 * No other change comes between its frames, and the whole of it is undone at once.
 * @param {(move: (places: Places) => void) => Promise<void>} frames
 */
export function drag(frames) {
  return inTurn(async () => {
    let hasMoved = false;
    try {
      await frames((places) => {
        if (!hasMoved) remember();
        hasMoved = true;
        work.now = { ...work.now, drawn: { ...work.now.drawn, places } };
      });
    } finally {
      const { text, drawn } = work.now;
      if (hasMoved && text === drawn.text && /\bplace\b/i.test(text)) {
        const placed = await ask("place", { sketch: drawn });
        if (text === work.now.text) work.now = versionOf(placed);
      }
      if (hasMoved) await draw();
    }
  });
}

canvas.events.addEventListener("moved", () => {
  clearTimeout(viewing);
  viewing = setTimeout(drawViewed, VIEWING_MS);
});
