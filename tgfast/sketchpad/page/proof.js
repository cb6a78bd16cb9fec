// Proving a fact or the text's goal, and what follows from each verdict.

import * as canvas from "./canvas.js";
import { button, byId, download, field, fill, fromBase64, html, message, typeset } from "./dom.js";
import { light, showVerdictOf } from "./facts.js";
import { Job, tell } from "./notices.js";
import { ask } from "./server.js";
import { collect } from "./sheet.js";
import * as sketch from "./sketch.js";
import { solution } from "./solution.js";
import { showTab } from "./tabs.js";
import { choose } from "./toolbar.js";

const VERDICTS = {
  proved: "An independent checker has accepted the proof.",
  conditional: "True in some figures, but false in others.",
  refuted: "False.",
  unproved: "No proof was found in the time allowed. That does not make it false.",
};

/** @typedef {{ claim: string, subject?: Subject }} Asked */

const job = new Job(byId("proving"));
const box = byId("verdict");
/** The text that the verdict was given for. @type {string | null} */
let judged = null;
export const isProving = () => job.isRunning;

/** @param {Asked} asked with no claim, the text's own goal */
export async function prove(asked) {
  choose(null);
  canvas.showStage(null);
  showTab("proof");
  fill(box);
  if (field("claim").value.trim() !== asked.claim) field("claim").value = ""; // or it would seem to be the one judged
  byId("no-proof").hidden = true;
  light(asked.subject ?? null);
  /** @type {Claim} */
  const request = { ...sketch.seen(), claim: asked.claim };
  const words = (/** @type {number} */ tries) =>
    tries ? `Trying auxiliary points: ${tries.toLocaleString()}` : "Proving…";
  const result = await job.run(words, async (waiting) => {
    request.sketch = await sketch.inTurn(sketch.settled);
    return ask("prove", request, waiting);
  });
  if (!result) return;
  judged = request.sketch.text;
  showVerdict(result, request, asked);
  markIfStale();
  if (request.sketch.text !== sketch.work.now.text) return;
  showVerdictOf(asked.claim, result.verdict);
  await showCounterexample(result);
  light(asked.subject ?? null);
}

export const proveGoal = () => (sketch.figure?.has_goal ? prove({ claim: "" }) : askForClaim());

function askForClaim() {
  showTab("proof");
  field("claim").focus();
}

/** @param {Verdict} result */
async function showCounterexample({ counterexample: places, counter_stage }) {
  if (counter_stage) canvas.showStage(counter_stage, "A counterexample.");
  if (!places) return;
  await sketch.change((own) => ({ ...own, places }), { fits: true });
  tell("The figure has moved to a counterexample. Undo moves it back.");
}

/** @param {Verdict} result @param {Claim} request @param {Asked} asked */
function showVerdict(result, request, asked) {
  const { verdict, posed, suggested } = result;
  const suppose = async (/** @type {string} */ words) => {
    const { places } = request.sketch;
    await sketch.change((own) => ask("suppose", { sketch: { ...own, places }, words }), {
      fits: true,
    });
    await prove(asked);
  };
  const report = (/** @type {string} */ suffix) => async () => {
    const file = await job.run(
      () => "Writing…",
      (waiting) => ask("report", { ...request, suffix }, waiting),
    );
    if (file) download(`solution.${suffix}`, fromBase64(file.content));
  };
  const heading = html(
    "h3",
    { tabindex: -1 },
    html("span", { class: `verdict ${verdict}` }, verdict),
    VERDICTS[verdict],
  );
  fill(
    box,
    html(
      "p",
      { class: "warning" },
      "The sketch has changed since. This is about the statement below, and not about the sketch as it is now.",
    ),
    heading,
    html("p", { class: "statement" }, typeset(result.statement)),
    result.answers.length > 0 &&
      html(
        "p",
        {},
        html("b", {}, result.answers.length > 1 ? "Values found: " : "Answer: "),
        result.answers.join("; "),
      ),
    !!result.known_as && html("p", {}, html("b", {}, "Known as: "), result.known_as),
    ...result.remarks.map((each) => html("p", { class: "quiet" }, ...message(each))),
    !!suggested &&
      html(
        "div",
        { class: "card" },
        html("p", {}, "It is proved with this condition: ", html("code", {}, suggested)),
        button("Add the condition and prove", () => suppose(suggested), { class: "primary" }),
      ),
    result.lines.length > 0 && solution(result),
    html(
      "div",
      { class: "row" },
      !!posed && button("Add to sheet", () => collect(posed)),
      button("Download HTML", report("html")),
      button("Download LaTeX", report("tex")),
    ),
  );
  if (document.activeElement === document.body) heading.focus();
}

field("claim").oninput = () => {
  job.stop();
  canvas.showStage(null);
  fill(box);
};
function markIfStale() {
  box.classList.toggle("stale", judged !== sketch.work.now.text);
}

sketch.events.addEventListener("changed", markIfStale);
byId("prove-goal").onclick = proveGoal;
byId("ask").onsubmit = (event) => {
  event.preventDefault();
  const claim = field("claim").value.trim();
  if (claim) prove({ claim, subject: { fact: claim } });
  else proveGoal();
};
sketch.events.addEventListener("loaded", () => {
  job.stop();
  field("claim").value = "";
  fill(box);
  byId("no-proof").hidden = false;
});
