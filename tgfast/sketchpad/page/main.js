// Puts the page together, and opens the sketch that the user was last at.

import "./editor.js";
import "./keyboard.js";
import "./proposals.js";
import { byId, dialog, field } from "./dom.js";
import { tell, tellOfRefusals } from "./notices.js";
import { open, setUpOpening, showStart } from "./opening.js";
import { limits, request } from "./server.js";
import { changeSheet } from "./sheet.js";
import * as shelf from "./shelf.js";
import * as sketch from "./sketch.js";
import { setUpTools } from "./toolbar.js";

function setUpHeader() {
  const root = document.documentElement;
  root.dataset.theme = localStorage.theme ?? "";
  byId("theme").onclick = () => {
    const isDark = root.dataset.theme
      ? root.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = localStorage.theme = isDark ? "light" : "dark";
  };
  byId("undo").onclick = sketch.undo;
  byId("redo").onclick = sketch.redo;
  byId("fit").onclick = sketch.fit;
  byId("show-help").onclick = () => dialog("help").showModal();
  sketch.events.addEventListener("changed", () => {
    field("undo").disabled = !sketch.work.past.length;
    field("redo").disabled = !sketch.work.future.length;
    byId("empty").hidden = sketch.work.now.text.trim() !== "";
  });
  for (const each of document.querySelectorAll("dialog .close")) {
    each.addEventListener("click", () => each.closest("dialog")?.close());
  }
}

/** @param {Start} start */
async function resume({ given, given_key }) {
  if (await shelf.take(location.hash.slice(1))) return;
  if (given_key && (await shelf.take(given_key))) {
    if (sketch.work.past.length)
      tell(`This is ${given?.name} with your changes. The file itself is as it was.`);
    return;
  }
  const [last] = given ? [] : await shelf.listing();
  if (last && (await shelf.take(last.key))) return;
  await shelf.put(sketch.workOn());
  if (given && given_key) await open(async () => given, given_key);
  else showStart();
}

tellOfRefusals();
setUpHeader();
/** @type {Start} */
const start = await request("GET", "start");
Object.assign(limits, start.limits);
setUpTools(start.tools);
setUpOpening(start);
changeSheet();
resume(start)
  .catch(async (error) => {
    await shelf.put(sketch.workOn()); // the sketch that cannot be read stays as it is
    throw error;
  })
  .finally(() => document.body.removeAttribute("aria-busy"));
