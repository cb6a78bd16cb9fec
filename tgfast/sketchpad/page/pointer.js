// The mouse, a pen or fingers on the figure.

import * as canvas from "./canvas.js";
import * as construction from "./construction.js";
import { Drag } from "./dragging.js";
import { tell } from "./notices.js";
import { select } from "./selection.js";
import * as toolbar from "./toolbar.js";

const SLIP = 5; // pixels that a click may move
const FINGER = 22;
const { area } = canvas;

/** Where each pointer that is down was last. @type {Map<number, Place>} */
const down = new Map();
/** @type {{ start: Place, spot?: Spot, reach?: number, hasMoved: boolean, drag?: Drag } | null} */
let press = null;

/** @param {MouseEvent} event @returns {Place} */
function pixelOf({ clientX, clientY }) {
  const { left, top } = area.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/** @param {Place} a @param {Place} b */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Place} pixel @param {number} [reach] */
export function click(pixel, reach) {
  if (canvas.isStaged()) return;
  if (toolbar.tool) return construction.click(pixel, reach);
  const { spot, curves } = canvas.hit(pixel, reach);
  select((spot?.role !== "handle" && spot?.name) || (curves[0]?.name ?? curves[0]?.term ?? null));
}

/** @param {Place | null} pixel */
export function hover(pixel) {
  const { spot, curves = [] } = pixel && !canvas.isStaged() ? canvas.hit(pixel) : {};
  area.classList.toggle("grabbing", !!spot?.is_free && !toolbar.tool);
  if (toolbar.tool && !canvas.isStaged()) construction.hover(pixel);
  else canvas.emphasise("hovered", [spot?.name ?? curves[0]?.term ?? ""]);
}

area.onpointerdown = (event) => {
  if (event.button === 2) return;
  const start = pixelOf(event);
  const reach = event.pointerType === "touch" ? FINGER : undefined;
  area.setPointerCapture(event.pointerId);
  down.set(event.pointerId, start);
  canvas.showCrosshair(null);
  press?.drag?.end();
  const isPan = down.size > 1 || event.button === 1;
  const spot = isPan || canvas.isStaged() ? undefined : canvas.hit(start, reach).spot;
  press = { start, spot, reach, hasMoved: isPan };
};

area.onpointermove = (event) => {
  const [pixel, before] = [pixelOf(event), down.get(event.pointerId)];
  if (!press || !before) return hover(pixel);
  if (!press.hasMoved && distance(pixel, press.start) < SLIP) return;
  const { spot, hasMoved } = press;
  press.hasMoved = true;
  down.set(event.pointerId, pixel);
  const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
  if (other) {
    canvas.zoom(distance(pixel, other) / (distance(before, other) || 1), other);
  } else if (spot?.is_free) {
    canvas.show("ghost", null);
    press.drag ??= new Drag(spot.name);
    press.drag.moveTo(pixel);
  } else if (!spot) {
    canvas.pan(pixel[0] - before[0], pixel[1] - before[1]);
  } else if (!hasMoved) {
    tell(`The point ${spot.name} follows from others. Drag a blue one.`);
  }
};

/** @param {PointerEvent} event */
function release(event) {
  if (!down.delete(event.pointerId) || !press) return;
  press.drag?.end();
  if (!press.hasMoved && event.type === "pointerup") click(press.start, press.reach);
  if (!down.size) press = null;
}

area.onpointerup = release;
area.onpointercancel = release;
area.onpointerleave = () => hover(null);
area.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    if (!press?.drag)
      canvas.zoom(Math.exp(-Math.max(-200, Math.min(pixels, 200)) / 600), pixelOf(event));
  },
  { passive: false },
);
