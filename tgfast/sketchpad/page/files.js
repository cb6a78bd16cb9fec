// Saving the sketch as a file, and exporting its figure.

import { byId, download, fromBase64 } from "./dom.js";
import { tell } from "./notices.js";
import { ask } from "./server.js";
import * as sketch from "./sketch.js";

/** @param {string} suffix */
const fileName = (suffix) =>
  `${sketch.work.title.replace(/[^\p{L}\p{N} _-]/gu, "_").slice(0, 80) || "sketch"}.${suffix}`;

const saveText = () => download(fileName("tg"), sketch.work.now.text);

/** A text with an error is saved as it stands. */
export async function save() {
  const own = await sketch.inTurn(sketch.settled).catch(() => null);
  if (!own) return saveText();
  download(fileName("tg"), await ask("save", { sketch: own }));
}

byId("save").onclick = save;
byId("save-text").onclick = saveText;
for (const each of byId("exports").querySelectorAll("button")) {
  each.onclick = async () => {
    byId("exports").hidePopover();
    tell("Exporting…");
    const file = await ask("export", { sketch: sketch.work.now.drawn, suffix: each.value });
    download(fileName(each.value), fromBase64(file.content));
    tell("");
  };
}
