// Making and finding elements. Strings always go in as text.

/** @typedef {Record<string, string | number | boolean | null | ((event: any) => void)>} Attributes */
/** @typedef {Node | string | null | false} Child */

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== false)
      element.setAttribute(name, value === true ? "" : `${value}`);
  }
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));
/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} label @param {(event: Event) => unknown} onclick @param {Attributes} more */
export const button = (label, onclick, more = {}) =>
  html("button", { type: "button", onclick, ...more }, label);

/** @param {string} name */
export const icon = (name) =>
  svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `icons.svg#${name}` }));

/**
 * Only for what the reports' templates have set, which escape all that a user wrote.
 * @param {string} markup
 */
export function typeset(markup) {
  const span = html("span", { class: "prose" });
  span.innerHTML = markup;
  return span;
}

/** A message of the library, which has its code between backticks. @param {string} text */
export const message = (text) =>
  (text.charAt(0).toUpperCase() + text.slice(1))
    .split("`")
    .map((part, at) => (at % 2 ? html("code", {}, part) : part));

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} text */
export const fromBase64 = (text) => Uint8Array.from(atob(text), (sign) => sign.charCodeAt(0));

/** @param {Blob} blob @returns {Promise<string>} */
export const toBase64 = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.replace(/^.*?(base64,|$)/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
