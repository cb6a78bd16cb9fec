// A picture from the server, shown in a view. The page only moves and scales it.

import { fill, svg } from "./dom.js";

/** @param {View} view @param {Place} place @returns {Place} */
export const toScreen = ({ centre, scale, width, height }, [x, y]) => [
  width / 2 + (x - centre[0]) * scale,
  height / 2 - (y - centre[1]) * scale,
];

/** @param {View} view @param {Place} pixel @returns {Place} */
export const toPlane = ({ centre, scale, width, height }, [x, y]) => [
  centre[0] + (x - width / 2) / scale,
  centre[1] - (y - height / 2) / scale,
];

/** @param {Picture} picture @param {Place} at @returns {Place} */
export const offPage = ({ origin, scale }, [x, y]) => [
  origin[0] + x / scale,
  origin[1] + y / scale,
];

/** @param {Caption} caption @param {Place} pixel */
function lettering({ base, primes, subscript, role, is_size }, [x, y]) {
  const isNumber = /^\d+$/.test(subscript);
  return svg(
    "text",
    { x, y, class: `${role}${is_size ? " small upright" : ""}` },
    base,
    primes > 0 && svg("tspan", { class: "upright" }, "′".repeat(primes)),
    subscript && svg("tspan", { dy: 3, class: `small${isNumber ? " upright" : ""}` }, subscript),
  );
}

export class Layer {
  /** @type {Picture | null} */
  picture = null;
  #ink = svg("g", { class: "ink" });
  #names = svg("g");

  /** @param {string} name */
  constructor(name) {
    this.element = svg("g", { class: name }, this.#ink, this.#names);
  }

  /** @param {Picture | null} picture @param {View} view */
  show(picture, view) {
    this.picture = picture;
    const { areas = [], strokes = [], targets = [] } = picture ?? {};
    fill(
      this.#ink,
      ...areas.map((d) => svg("path", { d: `${d}Z`, class: "area" })),
      ...targets.map(({ path, is_whole }) => is_whole && svg("path", { d: path, class: "whole" })),
      ...strokes.map(({ path, role }) => svg("path", { d: path, class: role })),
      // A narrow band lies over each wide one, so that the nearer of two curves is hit first.
      ...["wide", "narrow"].flatMap((band) =>
        targets.map(({ path, term }) =>
          svg("path", { d: path, class: `target ${band}`, "data-term": term }),
        ),
      ),
    );
    this.place(view);
  }

  /** @param {View} view */
  place(view) {
    const { picture } = this;
    if (!picture) {
      fill(this.#names);
      return;
    }
    const pixel = (/** @type {Place} */ at) => toScreen(view, offPage(picture, at));
    const [left, bottom] = pixel([0, 0]);
    this.#ink.setAttribute(
      "transform",
      `translate(${left} ${bottom}) scale(${view.scale / picture.scale})`,
    );
    fill(
      this.#names,
      ...picture.spots.map(({ name, at, role, is_free }) => {
        const [cx, cy] = pixel(at);
        return svg("circle", {
          cx,
          cy,
          r: 3,
          class: `spot ${role}${is_free ? " free" : ""}`,
          "data-point": name,
        });
      }),
      ...picture.captions.map((caption) => lettering(caption, pixel(caption.at))),
    );
  }
}
