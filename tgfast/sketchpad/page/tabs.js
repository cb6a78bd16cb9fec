// The tabs of the two side panes.

import { showStage } from "./canvas.js";
import { byId } from "./dom.js";

/** @param {Element} tab */
const tabsBeside = (tab) => /** @type {HTMLElement[]} */ ([...(tab.parentElement?.children ?? [])]);

/** @param {string} name */
export const isShown = (name) => !byId(`${name}-panel`).hidden;

/** @param {string} name @param {boolean} takesFocus */
export function showTab(name, takesFocus = false) {
  const chosen = byId(`${name}-tab`);
  for (const tab of tabsBeside(chosen)) {
    tab.ariaSelected = `${tab === chosen}`;
    tab.tabIndex = tab === chosen ? 0 : -1;
    byId(tab.id.replace("-tab", "-panel")).hidden = tab !== chosen;
  }
  if (!isShown("proof")) showStage(null);
  if (takesFocus) (name === "text" ? byId("text") : chosen).focus();
}

for (const tab of document.querySelectorAll("button")) {
  if (tab.role !== "tab") continue;
  tab.onclick = () => showTab(tab.id.replace("-tab", ""));
  tab.onkeydown = (event) => {
    const [tabs, step] = [tabsBeside(tab), { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
    const other = step ? tabs.at((tabs.indexOf(tab) + step) % tabs.length) : null;
    other?.click();
    other?.focus();
  };
}
