// Keys: shortcuts anywhere, and a crosshair that stands in for the mouse on the figure.

import * as canvas from "./canvas.js";
import { cancel } from "./construction.js";
import { byId, dialog } from "./dom.js";
import { Drag } from "./dragging.js";
import { save } from "./files.js";
import { showStart } from "./opening.js";
import { click, hover } from "./pointer.js";
import { proveGoal } from "./proof.js";
import * as selection from "./selection.js";
import * as sketch from "./sketch.js";
import { showTab } from "./tabs.js";
import * as toolbar from "./toolbar.js";

const [STRIDE, FINE_STRIDE, PAN, ZOOM] = [16, 2, 50, 1.25];
/** @type {Record<string, Place>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const { area } = canvas;

/** @type {Place} */
let crosshair = [area.clientWidth / 2, area.clientHeight / 2];
/** @type {Drag | null} */
let drag = null;

/** @param {Place} pixel */
function aim([x, y]) {
  crosshair = [
    Math.max(0, Math.min(x, area.clientWidth)),
    Math.max(0, Math.min(y, area.clientHeight)),
  ];
  canvas.showCrosshair(crosshair);
  if (!drag) hover(crosshair);
}

/** @param {number} step */
function jump(step) {
  const spots = canvas.spots();
  const name = canvas.hit(crosshair).spot?.name;
  const now = spots.findIndex((each) => each.name === name);
  const spot = spots.at((Math.max(now, -Number(step > 0)) + step) % spots.length);
  area.focus();
  if (spot) aim(canvas.pixelOf(spot));
}

/** @param {Place} way @param {KeyboardEvent} event */
function arrow([right, down], { shiftKey, altKey }) {
  if (shiftKey || canvas.isStaged()) return canvas.pan(-PAN * right, -PAN * down);
  const spot = canvas.spots().find((each) => each.is_free && each.name === selection.selected);
  if (spot && !drag) [drag, crosshair] = [new Drag(spot.name), canvas.pixelOf(spot)];
  const stride = altKey ? FINE_STRIDE : STRIDE;
  aim([crosshair[0] + stride * right, crosshair[1] + stride * down]);
  drag?.moveTo(crosshair);
}

function letGo() {
  drag?.end();
  drag = null;
}

function back() {
  if (canvas.isStaged()) canvas.showStage(null);
  else if (selection.selected) selection.select(null);
  else cancel();
  area.focus();
}

/** @param {string | null} key */
const choosing = (key) => () => {
  toolbar.choose(key);
  area.focus();
};

/** With Ctrl or ⌘. @type {Record<string, (event: KeyboardEvent) => unknown>} */
const COMMANDS = {
  z: (event) => (event.shiftKey ? sketch.redo() : sketch.undo()),
  y: sketch.redo,
  s: save,
  o: showStart,
  enter: proveGoal,
};

/** @type {Record<string, () => unknown>} */
const PLAIN = {
  ...Object.fromEntries(toolbar.EVERYDAY.map(([key, , , letter]) => [letter, choosing(key)])),
  ...Object.fromEntries(
    ["text", "objects", "facts", "proof", "propose", "sheet"].map((name, at) => [
      at + 1,
      () => showTab(name, true),
    ]),
  ),
  "/": toolbar.showPalette,
  "?": () => dialog("help").showModal(),
  "+": () => canvas.zoom(ZOOM),
  "=": () => canvas.zoom(ZOOM),
  "-": () => canvas.zoom(1 / ZOOM),
  0: sketch.fit,
  ".": () => jump(1),
  ",": () => jump(-1),
  n: () => byId("typed").focus(),
  h: selection.hide,
  g: selection.trace,
  f2: selection.rename,
  delete: selection.remove,
  backspace: selection.remove,
};

addEventListener("keydown", (event) => {
  const [key, target] = [event.key.toLowerCase(), /** @type {HTMLElement} */ (event.target)];
  if (event.defaultPrevented || document.querySelector("dialog[open], :popover-open")) return;
  const way = target === area ? ARROWS[event.key] : undefined;
  const isTyping = target.matches("textarea, input:not([type=checkbox])");
  /** @type {((event: KeyboardEvent) => unknown) | undefined} */
  let action;
  if (event.ctrlKey || event.metaKey) {
    action = isTyping && target.id !== "text" && "zy".includes(key) ? undefined : COMMANDS[key];
  } else if (key === "escape") action = back;
  else if (way) action = () => arrow(way, event);
  else if (target === area && (key === "enter" || key === " ")) action = () => click(crosshair);
  else if (!isTyping && !event.altKey) action = PLAIN[key];
  if (!action) return;
  event.preventDefault();
  action(event);
});
addEventListener("keyup", letGo);
area.onblur = () => {
  letGo();
  canvas.showCrosshair(null);
};
byId("zoom-in").onclick = () => canvas.zoom(ZOOM);
byId("zoom-out").onclick = () => canvas.zoom(1 / ZOOM);
