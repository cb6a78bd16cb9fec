// The sheet of collected problems: its order, and printing it.

import { button, byId, dialog, download, field, fill, fromBase64, html } from "./dom.js";
import { Job, tell } from "./notices.js";
import { openText } from "./opening.js";
import { ask, request } from "./server.js";

const job = new Job(byId("printing"));
const frame = /** @type {HTMLIFrameElement} */ (byId("printed"));
/** @type {Sheet} */
let sheet = { title: "", problems: [] };
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** It is read again first, since another tab may have added to it. @param {(sheet: Sheet) => void} [edit] */
export async function changeSheet(edit) {
  const done = queue.then(async () => {
    /** @type {Sheet} */
    const fresh = await request("GET", "sheet");
    edit?.(fresh);
    if (edit) await request("PUT", "sheet", fresh);
    sheet = fresh;
    show();
  });
  queue = done.catch(() => {});
  return done;
}

/** @param {Sheet} own @param {Posed} posed */
const placeOf = (own, posed) =>
  own.problems.findIndex((each) => each.statement === posed.statement);

/** @param {Posed} posed */
export async function collect(posed) {
  await changeSheet((own) => placeOf(own, posed) < 0 && own.problems.push(posed));
  tell(`It is problem ${placeOf(sheet, posed) + 1} of the sheet.`);
}

/** @param {Posed} posed @param {number} at */
function row(posed, at) {
  /** @param {number | null} step null removes it */
  const move = (step) => async () => {
    await changeSheet((own) => {
      const from = placeOf(own, posed);
      if (from < 0) return;
      own.problems.splice(from, 1);
      if (step) own.problems.splice(Math.max(from + step, 0), 0, posed);
    });
    const moved = byId("problems").children[placeOf(sheet, posed)]?.querySelectorAll("button");
    const stops = [moved?.[Number(step === 1)], ...(moved ?? [])];
    (stops.find((each) => each && !each.disabled) ?? byId("sheet-tab")).focus();
  };
  const remove = () => confirm(`Take problem ${at + 1} off the sheet?`) && move(null)();
  return html(
    "li",
    { class: "card" },
    html("p", { class: "prose" }, html("b", {}, `${at + 1}. `), posed.statement),
    html(
      "div",
      { class: "row" },
      button("↑", move(-1), { "aria-label": `Move problem ${at + 1} up`, disabled: at === 0 }),
      button("↓", move(1), {
        "aria-label": `Move problem ${at + 1} down`,
        disabled: at === sheet.problems.length - 1,
      }),
      button("Open", () => openText(posed.text)),
      button("Remove", remove),
    ),
  );
}

function show() {
  const count = sheet.problems.length;
  field("sheet-title").value = sheet.title;
  fill(byId("problems"), ...sheet.problems.map(row));
  fill(byId("sheet-count"), count ? `${count}` : "");
  byId("no-problems").hidden = count > 0;
  byId("sheet-tools").hidden = count === 0;
}

/** @param {string} suffix */
const printed = (suffix) =>
  job.run(
    () => "Proving and setting the problems…",
    async (waiting) => {
      await queue;
      return ask(
        "print",
        { sheet, suffix, with_solutions: field("with-solutions").checked },
        waiting,
      );
    },
  );

field("sheet-title").onchange = () => {
  const { value } = field("sheet-title");
  changeSheet((own) => Object.assign(own, { title: value }));
};
byId("preview-sheet").onclick = async () => {
  if (!(await printed("html"))) return;
  frame.src = `printed?${Date.now()}`;
  dialog("preview").showModal();
};
byId("print").onclick = () => frame.contentWindow?.print();
for (const suffix of ["html", "tex"]) {
  byId(`sheet-${suffix}`).onclick = async () => {
    const file = await printed(suffix);
    if (file) download(`sheet.${suffix}`, fromBase64(file.content));
  };
}
