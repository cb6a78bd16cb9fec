// The row of everyday tools, and the search among all of them.

import { showStage } from "./canvas.js";
import { byId, dialog, field, fill, html, icon } from "./dom.js";

/** Each with its label, its icon and its key. The first is no tool, and moves things. */
export const EVERYDAY = /** @type {const} */ ([
  [null, "Move", "move", "v"],
  ["Point", "Point", "point", "p"],
  ["segment PP", "Segment", "segment", "s"],
  ["line PP", "Line", "line", "l"],
  ["Triangle", "Triangle", "triangle", "t"],
  ["circle P P", "Circle", "circle", "c"],
  ["circle △", "Circumcircle", "circumcircle", "o"],
  ["MidPoint", "Midpoint", "midpoint", "m"],
  ["Foot P L", "Foot", "foot", "f"],
  ["Perpendicular P L", "Perpendicular", "perpendicular", "e"],
  ["Parallel P L", "Parallel", "parallel", "a"],
  ["Bisector PPP", "Bisector", "bisector", "b"],
  ["Intersect K K", "Intersect", "intersect", "x"],
  ["Reflect X L", "Reflect", "reflect", "r"],
]);

export const events = new EventTarget();
/** @type {Tool | null} */
export let tool = null;
/** @type {Tool[]} */
let tools = [];
const [palette, query, found] = [dialog("palette"), field("tool-query"), byId("tools-found")];

/** @param {string | null} key */
export function choose(key) {
  tool = tools.find((each) => each.key === key) ?? null;
  if (tool) showStage(null);
  const isRare = !EVERYDAY.some(([own]) => own === key);
  for (const each of byId("tools").querySelectorAll("button")) {
    each.ariaPressed = `${each.id === "all-tools" ? isRare : (each.dataset.tool ?? null) === key}`;
  }
  events.dispatchEvent(new Event("chosen"));
}

/** Spelling aside. @param {string} text */
const plain = (text) => text.toLowerCase().replaceAll("center", "centre").replaceAll("-", " ");

function search() {
  const words = plain(query.value).split(" ").filter(Boolean);
  const has = (/** @type {string} */ text) => words.every((word) => plain(text).includes(word));
  const rank = (/** @type {Tool} */ { title }) =>
    Number(plain(title) === words.join(" ")) +
    Number(plain(title).startsWith(words[0] ?? "")) +
    Number(has(title));
  const rows = tools
    .filter((each) => has(`${each.title} ${each.key} ${each.aliases} ${each.about}`))
    .sort((a, b) => rank(b) - rank(a) || a.title.localeCompare(b.title))
    .map(({ key, title, about }) => {
      const onclick = () => {
        palette.close();
        choose(key);
        byId("canvas").focus();
      };
      return html(
        "button",
        { type: "button", onclick },
        html("b", {}, title),
        html("span", {}, about),
      );
    });
  fill(found, ...rows, !rows.length && html("p", { class: "quiet" }, "No tool has these words."));
}

export function showPalette() {
  query.value = "";
  search();
  palette.showModal();
}

/** @param {Tool[]} all */
export function setUpTools(all) {
  tools = all;
  byId("tools").prepend(
    ...EVERYDAY.map(([key, label, picture, letter]) => {
      const about =
        tools.find((each) => each.key === key)?.about ?? "drag a blue point, or select something";
      const title = `${label} (${letter.toUpperCase()}): ${about}`;
      const attributes = { type: "button", title, "data-tool": key, "aria-keyshortcuts": letter };
      return html("button", { ...attributes, onclick: () => choose(key) }, icon(picture), label);
    }),
  );
  choose(null);
}

byId("all-tools").onclick = showPalette;
query.oninput = search;
palette.onkeydown = (event) => {
  const stops = [query, ...found.querySelectorAll("button")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops[stops.indexOf(/** @type {HTMLButtonElement} */ (event.target)) + step]?.focus();
  else if (event.key === "Enter" && event.target === query) stops[1]?.click();
  else return;
  event.preventDefault();
};
