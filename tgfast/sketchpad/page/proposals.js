// Problems that grow from the figure.

import { button, byId, field, fill, html, svg, typeset } from "./dom.js";
import { Layer } from "./layer.js";
import { Job } from "./notices.js";
import { openText } from "./opening.js";
import { ask } from "./server.js";
import { collect } from "./sheet.js";
import * as sketch from "./sketch.js";

const job = new Job(byId("searching"));
const NOTHING =
  "No good problem was found this time. Search again, or start from a simpler figure.";
let seed = 0;

/** @param {Tasks["propose"][1][number]} offer */
function card({ posed, statement, text, stage: { picture, view } }) {
  const layer = new Layer("thumbnail");
  layer.show(picture, view);
  const frame = {
    viewBox: `0 0 ${view.width} ${view.height}`,
    role: "img",
    "aria-label": "Its figure",
  };
  return html(
    "article",
    { class: "card" },
    html("p", {}, typeset(statement)),
    svg("svg", frame, layer.element),
    html(
      "div",
      { class: "row" },
      button("Add to sheet", () => collect(posed)),
      button("Open", () => openText(text)),
      html("span", { class: "badge" }, posed.difficulty),
    ),
  );
}

byId("search").onclick = async () => {
  fill(byId("offers"));
  const offers = await job.run(
    (isSolving) => (isSolving ? "Solving the best…" : "Searching…"),
    async (waiting) =>
      ask(
        "propose",
        {
          sketch: await sketch.inTurn(sketch.settled),
          seed: seed++,
          difficulty: field("level").value,
        },
        waiting,
      ),
  );
  if (offers) fill(byId("offers"), ...offers.map(card), !offers.length && html("p", {}, NOTHING));
};
