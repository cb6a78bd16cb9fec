// The figure's area: its layers, its view, and what lies under the pointer.

import { byId, fill, svg } from "./dom.js";
import { Layer, offPage, toPlane, toScreen } from "./layer.js";

const REACH = 12; // pixels
const [LEAST_SCALE, GREATEST_SCALE] = [1e-6, 1e8];

export const area = byId("canvas");
export const events = new EventTarget();
const layers = {
  ghost: new Layer("ghost"),
  light: new Layer("light"),
  figure: new Layer("figure"),
  stage: new Layer("stage"),
};
const traces = svg("g", { class: "traces" });
const crosshair = svg("path", { id: "crosshair", d: "M-11 0h7m8 0h7M0-11v7m0 8v7" });
area.append(
  svg("svg", {}, traces, ...Object.values(layers).map((each) => each.element), crosshair),
);

/** @type {View} */
let view = { centre: [0, 0], scale: 250, ...size() };
/** The sketch's view, while a stage shows another figure. @type {View | null} */
let ownView = null;
/** @type {Map<string, Place[][]>} */
export const loci = new Map();
/** The names and terms that are drawn with emphasis. @type {Record<string, string[]>} */
const emphases = {};

function size() {
  return { width: Math.max(area.clientWidth, 1), height: Math.max(area.clientHeight, 1) };
}

/** It shows as much in the present window as it did in its own. @param {View} old @returns {View} */
function resized(old) {
  const now = size();
  const growth = Math.min(now.width, now.height) / Math.min(old.width, old.height);
  return { ...now, centre: old.centre, scale: old.scale * growth };
}

export const sketchView = () => ownView ?? view;
export const isStaged = () => ownView !== null;
export const spots = () => layers.figure.picture?.spots ?? [];
export const targets = () => layers.figure.picture?.targets ?? [];
/** @param {Place} pixel */
export const placeAt = (pixel) => toPlane(view, pixel);

/** @param {Spot} spot @returns {Place} */
export const pixelOf = (spot) =>
  layers.figure.picture ? toScreen(view, offPage(layers.figure.picture, spot.at)) : [0, 0];

/** Whether every point of the figure can be seen. */
export const isInView = () =>
  spots()
    .map(pixelOf)
    .every(([x, y]) => x >= 0 && y >= 0 && x <= view.width && y <= view.height);

/** @param {keyof typeof layers} layer @param {Picture | null} picture */
export function show(layer, picture) {
  layers[layer].show(picture, view);
  if (layer === "light") area.classList.toggle("lit", picture !== null);
  if (layer === "figure") emphasise();
}

/** A figure that is dragged comes without labels, so each keeps its place by its point. @param {Picture} picture */
export function showMoving(picture) {
  const before = layers.figure.picture;
  for (const caption of before?.captions ?? []) {
    const [old, now] = [before, picture].map((each) =>
      each?.spots.find((spot) => spot.name === caption.point),
    );
    if (!old || !now) continue;
    const [x, y] = caption.at;
    picture.captions.push({
      ...caption,
      at: [x + now.at[0] - old.at[0], y + now.at[1] - old.at[1]],
    });
  }
  show("figure", picture);
  for (const { name, at } of picture.spots) loci.get(name)?.at(-1)?.push(offPage(picture, at));
  showLoci();
}

export function showLoci() {
  const runs = [...loci.values()].flat().filter((run) => run.length > 1);
  const line = (/** @type {Place[]} */ run) => run.map((place) => toScreen(view, place)).join(" ");
  fill(traces, ...runs.map((run) => svg("polyline", { points: line(run) })));
}

/** Shows another figure in the sketch's place, or with null the sketch again. @param {Stage | null} stage @param {string} caption */
export function showStage(stage, caption = "") {
  if (!stage && !ownView) return;
  const isSameFigure = stage && `${layers.stage.picture?.origin}` === `${stage.picture.origin}`;
  const next = isSameFigure ? view : (stage?.view ?? sketchView());
  ownView = stage ? sketchView() : null;
  area.classList.toggle("staged", stage !== null);
  byId("staging").hidden = !stage;
  fill(byId("staging-words"), caption);
  show("stage", stage?.picture ?? null);
  show("light", null);
  setView(next);
}

/** @param {View} next @param {boolean} isDrawn whether the figure was laid out for it */
export function setView(next, isDrawn = false) {
  if (ownView && isDrawn) ownView = resized(next);
  else view = resized(next);
  for (const layer of Object.values(layers)) layer.place(view);
  showLoci();
  emphasise();
  if (!isDrawn && !ownView) events.dispatchEvent(new Event("moved"));
}

/** @param {number} right @param {number} down */
export const pan = (right, down) =>
  setView({ ...view, centre: placeAt([view.width / 2 - right, view.height / 2 - down]) });

/** @param {number} factor @param {Place} pixel which stays where it is */
export function zoom(factor, pixel = [view.width / 2, view.height / 2]) {
  const scale = Math.min(Math.max(view.scale * factor, LEAST_SCALE), GREATEST_SCALE);
  const centre = toPlane({ ...view, scale, centre: placeAt(pixel) }, [
    view.width - pixel[0],
    view.height - pixel[1],
  ]);
  setView({ ...view, scale, centre });
}

/** @param {Place} pixel @param {number} reach @returns {{ spot?: Spot, curves: Target[] }} */
export function hit([x, y], reach = REACH) {
  const distance = (/** @type {Spot} */ spot) =>
    Math.hypot(pixelOf(spot)[0] - x, pixelOf(spot)[1] - y);
  const near = spots().filter((spot) => distance(spot) < reach);
  const { left, top } = area.getBoundingClientRect();
  const bands = document
    .elementsFromPoint(left + x, top + y)
    .filter((each) => each.matches(".figure .target"));
  const terms = [...new Set(bands.map((each) => each.getAttribute("data-term")))];
  return {
    spot: near.sort((a, b) => distance(a) - distance(b))[0],
    curves: terms.flatMap((term) => targets().filter((each) => each.term === term)),
  };
}

/** @param {"hovered" | "chosen"} [kind] @param {string[]} names */
export function emphasise(kind, names = []) {
  if (kind) emphases[kind] = names;
  for (const each of layers.figure.element.querySelectorAll(".spot, .narrow")) {
    const name = each.getAttribute("data-point") ?? each.getAttribute("data-term") ?? "";
    for (const [style, own] of Object.entries(emphases))
      each.classList.toggle(style, own.includes(name));
  }
}

/** @param {Place | null} pixel */
export function showCrosshair(pixel) {
  crosshair.classList.toggle("shown", pixel !== null);
  if (pixel) crosshair.setAttribute("transform", `translate(${pixel})`);
}

new ResizeObserver(() => setView(view)).observe(area);
byId("unstage").onclick = () => showStage(null);
