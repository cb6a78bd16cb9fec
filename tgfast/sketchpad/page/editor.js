// The text beside the figure, with its errors marked at their lines.

import { button, byId, field, fill, html, message } from "./dom.js";
import { tell } from "./notices.js";
import { openText } from "./opening.js";
import { limits } from "./server.js";
import * as sketch from "./sketch.js";

const text = field("text");
const lines = byId("lines");
let isPasted = false;

/** A copy of the text lies behind it, for the numbers and marks of lines that wrap. */
function mirror() {
  const faulty = new Set(sketch.refusal?.faults.map((fault) => fault.line));
  const rows = text.value.split("\n");
  fill(
    lines,
    ...rows.map((row, at) => html("div", { class: faulty.has(at + 1) && "faulty" }, row || " ")),
  );
}

/** @param {number} line */
function goTo(line) {
  const rows = text.value.split("\n");
  const start = rows.slice(0, line - 1).join("\n").length + Number(line > 1);
  text.focus();
  text.setSelectionRange(start, start + (rows[line - 1]?.length ?? 0));
}

const translate = () => openText(text.value);

function showFaults() {
  const { refusal } = sketch;
  const place = (/** @type {Fault} */ { line }) =>
    !!line && button(`Line ${line}`, () => goTo(line), { class: "link" });
  fill(
    byId("faults"),
    ...(refusal?.faults ?? []).map((fault) =>
      html("p", {}, place(fault), " ", ...message(fault.cause)),
    ),
    !!refusal?.isForeign && button("Read it", translate, { class: "primary" }),
  );
  byId("faults").className = refusal?.isForeign ? "news" : "fault";
  text.ariaInvalid = `${!!refusal}`;
  mirror();
}

function follow() {
  if (text.value === sketch.work.now.text) return;
  text.value = sketch.work.now.text;
  mirror();
}

text.addEventListener("input", (event) => {
  isPasted = event instanceof InputEvent && event.inputType === "insertFromPaste";
  if (text.value.length > limits.characters) {
    tell(`A text may have at most ${limits.characters.toLocaleString()} characters.`, "fault");
    return follow();
  }
  sketch.type(text.value);
  mirror();
});
sketch.events.addEventListener("changed", follow);
sketch.events.addEventListener("loaded", follow);
sketch.events.addEventListener("drawn", () => {
  showFaults();
  if (isPasted && sketch.refusal?.isForeign) translate();
  isPasted = false;
});
mirror();
