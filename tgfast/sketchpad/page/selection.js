// The list of objects, and what can be done to the selected one.

import * as canvas from "./canvas.js";
import { pickByName } from "./construction.js";
import { button, byId, fill, html } from "./dom.js";
import { tell } from "./notices.js";
import { ask } from "./server.js";
import * as sketch from "./sketch.js";
import * as toolbar from "./toolbar.js";

/** A name, or the term of a curve that has none. @type {string | null} */
export let selected = null;
const bar = byId("selection");

/** @param {string | null} name */
const thingOf = (name) => sketch.figure?.things.find((each) => each.name === name);
/** @param {string} name */
const isHidden = (name) => sketch.work.now.drawn.hidden.includes(name);
/** @param {string} name */
const isThere = (name) =>
  thingOf(name) || isHidden(name) || canvas.targets().some((each) => each.term === name);

/** @param {string | null} name */
export function select(name) {
  selected = name;
  const thing = thingOf(name);
  if (!toolbar.tool) canvas.emphasise("chosen", name ? [thing?.term ?? name] : []);
  bar.hidden = !name;
  if (!name) return;
  const key = (/** @type {string} */ title) => ({ title });
  fill(
    bar,
    html("code", {}, thing ? `${name} = ${thing.definition}` : name),
    !!thing && button("Rename", rename, key("F2")),
    button(isHidden(name) ? "Show" : "Hide", hide, key("H")),
    thing?.kind === "point" &&
      button(canvas.loci.has(name) ? "Stop tracing" : "Trace", trace, key("G")),
    !!thing && button("Delete", remove, key("Delete")),
  );
}

export function rename() {
  const name = selected;
  if (!name || !thingOf(name)) return;
  const input = html("input", {
    value: name,
    "aria-label": `New name for ${name}`,
    spellcheck: "false",
  });
  input.onkeydown = async (event) => {
    if (event.key !== "Enter") return;
    const words = input.value.trim();
    await sketch.change((own) => ask("rename", { sketch: own, name, words }));
    select(words);
    canvas.area.focus();
  };
  fill(bar, html("label", {}, "New name, then Enter ", input));
  input.select();
}

export function hide() {
  const name = selected;
  if (!name) return;
  if (!isHidden(name)) tell(`${name} is hidden. The list of objects shows it again.`);
  canvas.area.focus();
  sketch.change((own) => {
    const hidden = isHidden(name)
      ? own.hidden.filter((each) => each !== name)
      : [...own.hidden, name];
    return { ...own, hidden };
  });
}

export function trace() {
  if (!selected || thingOf(selected)?.kind !== "point") return;
  if (!canvas.loci.delete(selected)) {
    canvas.loci.set(selected, []);
    tell(`Now drag a blue point, and ${selected} leaves its trace.`);
  }
  canvas.showLoci();
  canvas.area.focus();
  select(selected);
}

export async function remove() {
  const [name, before] = [selected, sketch.figure?.things ?? []];
  if (!name || !thingOf(name)) return;
  canvas.area.focus();
  const lines = sketch.work.now.text.split("\n");
  await sketch.change((own) => ask("delete", { sketch: own, name }));
  const gone = before.filter((each) => !thingOf(each.name)).map((each) => each.name);
  const stated = lines.filter(
    (line) => /^(assume|where|prove|find)\b/.test(line) && !sketch.work.now.text.includes(line),
  );
  tell(
    `Deleted ${[...gone, ...stated.map((line) => `\`${line}\``)].join(", ")}. Undo takes that back.`,
  );
}

/** @param {{ name: string, term: string, definition: string }} thing */
function row({ name, term, definition }) {
  const attributes = {
    type: "button",
    "data-name": name,
    onclick() {
      if (toolbar.tool) return pickByName(name);
      select(name);
      bar.querySelector("button")?.focus();
    },
    onpointerenter: () => canvas.emphasise("hovered", [term]),
    onpointerleave: () => canvas.emphasise("hovered"),
  };
  const badge = isHidden(name) && html("span", { class: "badge" }, "hidden");
  return html("button", attributes, html("b", {}, name), html("code", {}, definition), badge);
}

sketch.events.addEventListener("drawn", () => {
  const things = sketch.figure?.things ?? [];
  const unnamed = canvas.targets().flatMap((each) => (each.name ? [] : [each.term]));
  const terms = [...unnamed, ...sketch.work.now.drawn.hidden.filter((name) => !thingOf(name))];
  const rows = [...things, ...terms.map((name) => ({ name, term: name, definition: "" }))].map(row);
  fill(
    byId("objects"),
    ...rows,
    !rows.length && html("p", { class: "quiet" }, "Nothing is drawn yet."),
  );
  if (!bar.querySelector("input") || !thingOf(selected))
    select(selected && isThere(selected) ? selected : null);
});
toolbar.events.addEventListener("chosen", () => select(null));
