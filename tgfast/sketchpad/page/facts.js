// What is true in the figure: first what the last step added, and then the rest.

import * as canvas from "./canvas.js";
import { byId, fill, html, typeset } from "./dom.js";
import { isProving, prove } from "./proof.js";
import { ask, latest } from "./server.js";
import * as sketch from "./sketch.js";
import { isShown, showTab } from "./tabs.js";

/** @type {Subject | null} */
let lit = null;
/** Of the sketch whose facts are listed. */
let listed = "";
/** @type {Fact[]} */
let news = [];

export const litSubject = () => lit;
const stateOf = (/** @type {Sketch} */ { text, hidden }) => JSON.stringify([text, hidden]);

const fetchLight = latest(async () => {
  const subject = lit;
  const picture = subject && (await ask("light", { ...sketch.seen(), subject }).catch(() => null));
  if (subject === lit && !canvas.isStaged()) canvas.show("light", picture);
});

/** @param {Subject | null} subject */
export function light(subject) {
  lit = subject;
  fetchLight(null);
}

/** @param {string} claim @param {string} verdict */
export function showVerdictOf(claim, verdict) {
  for (const each of document.querySelectorAll(".fact")) {
    if (each.getAttribute("data-claim") !== claim) continue;
    each.querySelector(".badge")?.replaceWith(html("span", { class: `badge ${verdict}` }, verdict));
  }
}

/** @param {Fact} fact */
function row(fact) {
  const kind = fact.is_deduced ? "deduced" : "observed";
  const [on, off] = [
    () => light(fact.subject),
    () => lit === fact.subject && isShown("facts") && light(null),
  ];
  return html(
    "button",
    {
      type: "button",
      class: "fact",
      "data-claim": fact.claim,
      onclick: () => prove(fact),
      onpointerenter: on,
      onfocus: on,
      onpointerleave: off,
      onblur: off,
    },
    typeset(fact.words),
    html("span", { class: `badge ${kind}` }, kind),
    html("span", { class: "action" }, "Prove"),
  );
}

/** @param {string} id @param {string} heading @param {Fact[]} facts */
const list = (id, heading, facts) =>
  fill(byId(id), facts.length > 0 && html("h3", {}, heading), ...facts.map(row));

const listAll = latest(async (/** @type {Sketch} */ own) => {
  const { facts } = await ask("facts", { sketch: own });
  if (stateOf(own) !== listed) return;
  const others = facts.filter(({ claim }) => !news.some((each) => each.claim === claim));
  list("other-facts", news.length ? "Also in this figure" : "In this figure", others);
  byId("facts-panel").ariaBusy = "false";
});

const discover = latest(async (/** @type {[Sketch, string[] | null]} */ [own, known]) => {
  const found = known && (await ask("news", { sketch: own, known }));
  if (stateOf(own) !== listed) return;
  news = found?.facts ?? [];
  const terms = found?.new.join(", ");
  list("news", `New with ${terms}`, news);
  if (terms && !news.length) {
    fill(byId("news"), html("h3", { class: "quiet" }, `Nothing new with ${terms}`));
  }
  if (news.length && isShown("proof") && !isProving()) showTab("facts");
  listAll(own);
});

/** A tool's step is looked into while it is still being drawn. @param {Event} event */
function follow(event) {
  const { drawn } = sketch.work.now;
  byId("goal").hidden = !sketch.figure?.has_goal;
  if (stateOf(drawn) === listed) return fetchLight(null);
  listed = stateOf(drawn);
  light(null);
  byId("facts-panel").ariaBusy = "true";
  discover([drawn, /** @type {CustomEvent<string[] | null>} */ (event).detail]);
}

sketch.events.addEventListener("stepped", follow);
sketch.events.addEventListener("drawn", follow);
sketch.events.addEventListener("loaded", () => {
  listed = "";
  fill(byId("news"));
  fill(byId("other-facts"));
  showTab("facts");
});
