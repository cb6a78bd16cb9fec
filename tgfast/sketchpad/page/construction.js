// A tool at work: what has been picked for it, what it waits for, and its preview.

import * as canvas from "./canvas.js";
import { byId, field, fill, html, message } from "./dom.js";
import { tell } from "./notices.js";
import { ask, latest, Refusal } from "./server.js";
import * as sketch from "./sketch.js";
import * as toolbar from "./toolbar.js";

const WANTED = {
  point: "a point, or where a new one should be",
  line: "a line, or two of its points",
  segment: "a segment, or its two ends",
  circle: "a circle",
  curve: "a line or a circle",
  any: "a point, a line or a circle",
  spot: "where it should be",
  number: "a number",
};
const ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh"];
/** The kinds of input that each kind of curve fits. */
const FITTING = {
  line: ["line", "segment", "curve", "any"],
  circle: ["circle", "curve", "any"],
  point: [],
};

/** By the tool's inputs. They may be picked in any order. @type {(Choice | undefined)[]} */
let picks = [];
/** The first of two points that give a line. @type {string | null} */
let halfLine = null;
let previewed = 0;
const typed = field("typed");

const inputs = () => toolbar.tool?.inputs ?? [];
const next = () => inputs().findIndex((_, at) => !picks[at]);
const takesTwoPoints = () => ["line", "segment"].includes(inputs()[next()] ?? "");
/** @param {Choice} pick */
const namesOf = (pick) => [pick.point ?? "", ...(pick.curves ?? [])];

/**
 * Which input a click is for, and what it gives.
 * @param {{ point?: string, curves: { term: string, kind: Kind }[], at?: Place }} click
 * @returns {[number, Choice] | null}
 */
function meaning({ point, curves, at }) {
  const [slot, wanted] = [next(), inputs()[next()]];
  if (wanted === "spot") return at ? [slot, { at }] : null;
  if (point && (wanted === "point" || wanted === "any")) return [slot, { point, at }];
  if (point && halfLine && point !== halfLine)
    return [slot, { curves: [joined(halfLine, point)], at }];
  for (const { term, kind } of point && takesTwoPoints() ? [] : curves) {
    /** @type {string[]} */
    const fitting = FITTING[kind];
    const own = inputs().findIndex((each, other) => !picks[other] && fitting.includes(each));
    const isTaken = picks.some(
      (each, other) => inputs()[other] !== "point" && each?.curves?.[0] === term,
    );
    if (own >= 0 && !isTaken) return [own, { curves: [term], at }];
  }
  const isPlace = at && (wanted === "point" || wanted === "any");
  return isPlace ? [slot, { curves: curves.slice(0, 2).map((each) => each.term), at }] : null;
}

/** @param {string} a @param {string} b */
const joined = (a, b) => (a.length + b.length === 2 ? a + b : `${a} ${b}`);

/** @param {Place} pixel @param {number} [reach] */
function clickAt(pixel, reach) {
  const { spot, curves } = canvas.hit(pixel, reach);
  return {
    point: spot?.role === "handle" ? undefined : spot?.name,
    curves,
    at: canvas.placeAt(pixel),
  };
}

/** The picks up to the first that is missing. @param {(Choice | undefined)[]} some @returns {Step} */
function stepOf(some) {
  const gap = [...some, undefined].indexOf(undefined);
  const made = some.slice(0, gap).flatMap((each) => each ?? []);
  return {
    ...sketch.seen(),
    tool: toolbar.tool?.key ?? "",
    picks: made,
    is_mirrored: field("mirror").checked,
  };
}

const preview = latest(async (/** @type {[number, Step]} */ [number, step]) => {
  if (number !== previewed) return;
  const isIdle = !step.picks.length || sketch.refusal;
  const picture = isIdle ? null : await ask("preview", step).catch(() => null);
  if (toolbar.tool && number >= cleared) canvas.show("ghost", picture);
});
let cleared = 0;

function prompt() {
  const { tool } = toolbar;
  const wanted = inputs()[next()];
  const alike = inputs().flatMap((each, at) => (each === wanted ? [at] : []));
  const ordinal = alike.length > 1 ? ORDINALS[alike.indexOf(next())] : "";
  const words = halfLine
    ? "the second point"
    : WANTED[wanted ?? "spot"].replace(/^a /, ordinal ? `the ${ordinal} ` : "a ");
  if (tool) {
    const order = html("b", {}, `${wanted === "number" ? "Type" : "Click"} ${words}.`);
    fill(
      byId("prompt"),
      order,
      " ",
      html("span", { class: "quiet" }, ...message(`${tool.title}: ${tool.about}.`)),
    );
  } else {
    fill(
      byId("prompt"),
      "Drag a blue point, or click anything to select it. Choose a tool above to draw.",
    );
  }
  typed.hidden = !tool || wanted === "spot";
  typed.placeholder = wanted === "number" ? "such as 60 or 1/2" : "or type its name (N)";
  if (wanted === "number") setTimeout(() => typed.focus());
  if (tool)
    canvas.emphasise("chosen", [
      halfLine ?? "",
      ...picks.flatMap((each) => (each ? namesOf(each) : [])),
    ]);
  canvas.area.classList.toggle("drawing", !!tool);
}

function reset() {
  [picks, halfLine, cleared] = [[], null, ++previewed];
  canvas.show("ghost", null);
  canvas.emphasise("chosen");
  prompt();
}

/** @param {Parameters<typeof meaning>[0]} click */
function take(click) {
  const meant = meaning(click);
  if (!meant && click.point && takesTwoPoints()) halfLine = click.point;
  else if (!meant) return tell(`This tool waits for ${WANTED[inputs()[next()] ?? "spot"]}.`);
  return meant ? fillIn(...meant) : prompt();
}

/** @param {number} slot @param {Choice} pick */
function fillIn(slot, pick) {
  [picks[slot], halfLine] = [pick, null];
  const step = stepOf(picks);
  tell("");
  if (next() >= 0) {
    preview([++previewed, step]);
    return prompt();
  }
  reset();
  sketch.change((own) => ask("step", { ...step, sketch: own }), { isStep: true });
}

/** @param {Place} pixel @param {number} [reach] */
export const click = (pixel, reach) => take(clickAt(pixel, reach));

/** @param {Place | null} pixel */
export function hover(pixel) {
  const at = pixel && clickAt(pixel);
  const [meant, some] = [at && meaning(at), [...picks]];
  if (meant) some[meant[0]] = meant[1];
  canvas.emphasise("hovered", meant ? namesOf(meant[1]) : [at?.point ?? ""]);
  preview([++previewed, stepOf(some)]);
}

/** Drops the picks, or else the tool. */
export function cancel() {
  if (picks.length || halfLine) reset();
  else toolbar.choose(null);
}

/** @param {string} words a name, two points of a line, or a number */
export function pickByName(words) {
  const wanted = inputs()[next()];
  if (wanted === "number") return fillIn(next(), { number: words });
  const thing = sketch.figure?.things.find((each) => each.name === words);
  if (thing?.kind === "point") return take({ point: words, curves: [] });
  const curve = thing ?? canvas.targets().find((each) => each.term === words);
  if (!curve && wanted === "point")
    throw new Refusal([{ cause: `there is no point \`${words}\`` }]);
  take({ curves: [curve ?? { term: words, kind: wanted === "circle" ? "circle" : "line" }] });
}

typed.onkeydown = async (event) => {
  const words = typed.value.trim();
  if (event.key !== "Enter" || !words) return;
  typed.value = "";
  await sketch.inTurn(async () => {}); // the step before may give this name
  pickByName(words);
};
field("mirror").onchange = () =>
  tell(
    field("mirror").checked
      ? "Each new step is now made a second time, with B and C exchanged in a triangle ABC. So the midpoint of AB brings that of AC."
      : "",
  );
toolbar.events.addEventListener("chosen", reset);
sketch.events.addEventListener("loaded", reset);
