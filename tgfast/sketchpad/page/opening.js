// The first screen, and opening a statement, a file, an example or an earlier sketch.

import { button, byId, dialog, field, fill, html, toBase64 } from "./dom.js";
import { Job, tell } from "./notices.js";
import { ask, limits, Refusal, request } from "./server.js";
import * as shelf from "./shelf.js";
import { workOn } from "./sketch.js";
import { choose } from "./toolbar.js";

const FIRST_EXAMPLES = [
  "simson_line",
  "euler_line",
  "nine_point_circle",
  "butterfly",
  "pascal",
  "imo_2024_p4",
];
const PASTED = "the text"; // in messages, in place of a file's name
const start = dialog("start");
const job = new Job(byId("opening"));

/** @param {string} name */
const titleOf = (name) =>
  name
    .replaceAll("_", " ")
    .replace(/\b(imo|apmo|egmo|igo|tst|usa\w*|[a-z]\d+)\b/g, (word) => word.toUpperCase())
    .replace(/^./, (letter) => letter.toUpperCase());

/** @param {() => Promise<Opening>} source @param {string} [key] */
export async function open(source, key) {
  if (!start.open) showStart();
  fill(byId("choices"));
  /** @type {Opening} */
  let file;
  const opened = await job.run(
    () => "Reading…",
    async (waiting) => {
      file = await source();
      return ask("open", file, waiting);
    },
  );
  if (!opened) return;
  if (!opened.sketch) {
    const chosen = (/** @type {number} */ choice) => () => open(async () => ({ ...file, choice }));
    const choices = opened.choices.map((name, at) => button(name, chosen(at)));
    fill(
      byId("choices"),
      html("h3", {}, "Which problem?"),
      html("div", { class: "chips" }, ...choices),
    );
    choices[0]?.focus();
    return;
  }
  start.close();
  field("pasted").value = "";
  choose(null);
  await shelf.put(workOn(opened.sketch, opened.title === PASTED ? "" : opened.title), key);
  tell(opened.notes.join(" "));
}

/** @param {Blob} blob @param {string} name */
const openBlob = (blob, name) =>
  open(async () => {
    const cause = `${name} is larger than the limit of ${limits.bytes >> 20} MiB`;
    if (blob.size > limits.bytes) throw new Refusal([{ cause }]);
    return { name, content: await toBase64(blob) };
  });

/** @param {string} text */
export const openText = (text) => openBlob(new Blob([text]), PASTED);
/** @param {File | undefined} file */
const openFile = (file) => file && openBlob(file, file.name);

async function listSketches() {
  const rows = (await shelf.listing()).map(({ key, title, beginning, changed }) => {
    const name = title
      ? titleOf(title)
      : beginning
          .replaceAll("# ", "")
          .trim()
          .replace(/(?<!\.)\n/g, "; ") || "An empty sketch";
    const when = new Date(changed * 1000).toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const discard = () =>
      confirm(`Delete “${name}” for good?`) && shelf.discard(key).then(listSketches);
    return html(
      "li",
      {},
      button(name, () => shelf.take(key).then(() => start.close()), { class: "link" }),
      html("time", {}, when),
      button("Delete", discard, {
        "aria-label": `Delete ${name}`,
        disabled: key === shelf.openKey(),
      }),
    );
  });
  fill(byId("sketches"), ...rows);
  byId("earlier").hidden = !rows.length;
}

export function showStart() {
  fill(byId("opening"));
  fill(byId("choices"));
  start.showModal();
  listSketches();
}

/** @param {Start} known */
export function setUpOpening({ examples }) {
  const example = (/** @type {string} */ name) => open(() => request("GET", `examples/${name}`));
  const first = FIRST_EXAMPLES.filter((name) => examples.includes(name));
  const chip = (/** @type {string} */ name) => button(titleOf(name), () => example(name));
  fill(byId("examples"), ...first.map(chip));
  fill(byId("more-examples"), ...examples.filter((name) => !first.includes(name)).map(chip));
}

byId("show-start").onclick = showStart;
byId("blank").onclick = async () => {
  start.close();
  await shelf.put(workOn());
  choose("Triangle");
};
byId("read").onclick = () =>
  field("pasted").value.trim() ? openText(field("pasted").value) : field("pasted").focus();
byId("browse").onclick = () => field("file").click();
field("file").onchange = () => {
  openFile(field("file").files?.[0]);
  field("file").value = "";
};
start.onclose = () => job.stop();
addEventListener(
  "dragover",
  (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
);
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});
