// Hints, one at a time, and a solution to step through.

import * as canvas from "./canvas.js";
import { button, fill, html, typeset } from "./dom.js";

/** @param {string[]} hints */
function hintsOf(hints) {
  const list = html("ol", { class: "hints", "aria-live": "polite" });
  const label = () => `Show hint ${list.children.length + 1} of ${hints.length}`;
  const more = button(label(), () => {
    list.append(html("li", {}, typeset(hints[list.children.length] ?? "")));
    more.hidden = list.children.length === hints.length;
    if (more.hidden) /** @type {HTMLElement | null} */ (more.previousElementSibling)?.focus();
    fill(more, label());
  });
  more.hidden = !hints.length;
  return { list, more };
}

/** @param {Line} line */
function rowOf({ kind, words, reason, claim }) {
  return html(
    "li",
    { class: kind, tabindex: -1, "data-claim": claim },
    html("span", {}, claim !== null && html("b", {}, `Claim ${claim}. `), typeset(words)),
    !!reason && html("span", { class: "reason" }, typeset(reason)),
  );
}

/** @param {Verdict} result */
function stepsOf({ lines, stages, is_own_figure }) {
  const rows = lines.map(rowOf);
  const list = html("ol", { class: "steps" }, ...rows);
  const counter = html("span", { class: "quiet" });
  const caption = is_own_figure
    ? "The solution, in your figure as it was proved."
    : "The solution, in a figure that its proof covers.";
  let now = -1;

  /** @param {number} at */
  function go(at) {
    const [line, row] = [lines[at], rows[at]];
    if (!line || !row) return;
    now = at;
    for (const each of rows) {
      each.ariaCurrent = each === row ? "step" : null;
      each.tabIndex = each === row ? 0 : -1;
    }
    fill(counter, `Step ${at + 1} of ${rows.length}`);
    canvas.showStage(stages[line.stage] ?? null, caption);
    canvas.show("light", line.light?.spots.length ? line.light : null);
    row.focus();
  }

  list.onclick = (event) => {
    const target = /** @type {Element} */ (event.target);
    const at = rows.findIndex((row) => row.contains(target));
    const cited = target.closest("a")?.hash.split("-").at(-1);
    event.preventDefault();
    go(cited ? rows.findLastIndex((row, own) => own <= at && row.dataset.claim === cited) : at);
  };
  list.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Enter: 0 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    go(now + step);
  };
  const controls = html(
    "div",
    { class: "row stepper" },
    button("← Back", () => go(now - 1)),
    button("Next →", () => go(now + 1)),
    counter,
  );
  return { element: html("div", { hidden: true }, controls, list), go };
}

/** @param {Verdict} result */
export function solution(result) {
  const [hints, steps] = [hintsOf(result.hints), stepsOf(result)];
  const label =
    result.verdict === "proved" ? "Show the solution" : "Show the solution for some figures";
  const reveal = () => {
    [row.hidden, steps.element.hidden] = [true, false];
    steps.go(0);
  };
  const row = html(
    "div",
    { class: "row" },
    button(label, reveal, { class: result.verdict === "proved" && "primary" }),
    hints.more,
  );
  return html("div", {}, hints.list, row, steps.element);
}
