// Escapes and cleans HTML as Foundry does, and builds the practice table's own elements.

const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;" };
const FORBIDDEN = "script, style, iframe, object, embed, link, meta, base, template, noscript";

/**
 * @param {unknown} text
 * @returns {string}
 */
export function escapeHTML(text) {
  return String(text).replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

/**
 * Remove scripts and inline handlers, and keep all other markup.
 * @param {string} html
 * @returns {string}
 */
export function cleanHTML(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const node of template.content.querySelectorAll(FORBIDDEN)) node.remove();
  for (const node of template.content.querySelectorAll("*")) {
    for (const { name, value } of [...node.attributes]) {
      if (name.startsWith("on") || /^javascript:/i.test(value.replace(/\s/g, ""))) node.removeAttribute(name);
    }
  }
  return template.innerHTML;
}

/**
 * Build an element. Strings among the children are text, never markup.
 * @param {string} selector A tag and its classes, such as `li.message`.
 * @param {Record<string, unknown>} [attributes] `on…` keys are listeners; false and null are left out.
 * @param {...(Node | string | false | null | undefined | Node[])} children
 * @returns {HTMLElement}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (tag === "button") element.type = "button";
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((rule) => element.style.setProperty(...rule));
    else element.setAttribute(name, value === true ? "" : value);
  }
  for (const name of classes) element.classList.add(name);
  element.append(...children.flat().filter(Boolean));
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {SVGElement[]} [children]
 * @returns {SVGElement}
 */
export function svg(tag, attributes, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Replace an element's children, and give the focus back to the control with the same `data-key`.
 * @param {HTMLElement} parent
 * @param {...(Node | false | null | undefined | Node[])} children
 */
export function redraw(parent, ...children) {
  const key = parent.contains(document.activeElement) && document.activeElement.dataset.key;
  parent.replaceChildren(...children.flat().filter(Boolean));
  if (key) parent.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus();
}

export function dragData({ dataTransfer }) {
  try {
    return JSON.parse(dataTransfer.getData("text/plain")) ?? {};
  } catch {
    return {};
  }
}
