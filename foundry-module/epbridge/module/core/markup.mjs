// Builds HTML from tagged template literals, and updates the page with it. Every value is escaped unless it
// is itself markup.

const FIELDS = "input, select, textarea";

/** @type {WeakSet<Element>} Boxes whose text could not be read. A redraw leaves it for the user to correct. */
export const unreadable = new WeakSet();

/**
 * Whether a node is an element that matches the selector. `instanceof` would fail in a detached browser
 * window, which has classes of its own.
 * @param {unknown} node
 * @param {string} [selector]
 * @returns {node is HTMLElement}
 */
export const isElement = (node, selector = "*") =>
  Object(node).nodeType === Node.ELEMENT_NODE && /** @type {Element} */ (node).matches(selector);

/** HTML that is already safe, and so is not escaped again. */
export class Markup {
  /** @param {string} source */
  constructor(source) {
    this.source = source;
  }
}

const CONTROLS = "form, input, button, select, textarea, dialog, prose-mirror";
const HARMLESS =
  /^(class|style|href|target|src|alt|title|width|height|colspan|rowspan|start|open|controls|lang|dir)$/;

/**
 * HTML that a user wrote, made fit to stand in a window. Foundry's cleaning removes scripts, but keeps controls
 * and attributes such as `data-action`, which would press the window's own buttons for whoever reads it.
 * @param {string} source
 */
export function withoutControls(source) {
  const template = Object.assign(document.createElement("template"), { innerHTML: source });
  for (const control of template.content.querySelectorAll(CONTROLS)) control.remove();
  for (const node of template.content.querySelectorAll("*")) {
    const isKept = (/** @type {string} */ name) =>
      HARMLESS.test(name) || (name === "id" && node.matches("section.secret[id^=secret-]"));
    for (const name of node.getAttributeNames()) if (!isKept(name)) node.removeAttribute(name);
  }
  return foundry.utils.cleanHTML(template.innerHTML);
}

/** @typedef {Markup | string | number | false | null | undefined} Piece */

/**
 * @param {Piece | Piece[]} value
 * @returns {string}
 */
function toSource(value) {
  if (value instanceof Markup) return value.source;
  if (Array.isArray(value)) return value.map(toSource).join("");
  if (value === false || value === null || value === undefined) return "";
  return foundry.utils.escapeHTML(String(value));
}

/**
 * The tag for templates. Arrays are joined, and false, null and undefined give nothing.
 * @param {TemplateStringsArray} strings
 * @param {...(Piece | Piece[])} values
 */
export const html = (strings, ...values) =>
  new Markup(strings.reduce((source, string, index) => source + toSource(values[index - 1]) + string));

/**
 * Makes an element's content match the markup, changing only what differs. Replacing it all would drop the
 * focus, half-typed text, and any click whose button was redrawn between press and release.
 * @param {Element} parent
 * @param {Markup} markup
 */
export function redraw(parent, markup) {
  const template = document.createElement("template");
  template.innerHTML = markup.source;
  matchChildren(parent, template.content);
}

/**
 * What pairs an old element with its new version. It includes the attributes that name a field, so that an
 * input is never reused for another field.
 * @param {Element} node
 */
function identity(node) {
  const marks = ["data-key", "data-path", "data-item", "name"].map((name) => node.getAttribute(name));
  return [node.nodeName, node.classList[0], ...marks].join();
}

/**
 * Makes the children of `parent` match those of `model`, keeping the elements that are in both.
 * @param {Element} parent
 * @param {ParentNode} model
 */
function matchChildren(parent, model) {
  // Text is never kept: matching it would move the elements between, and a moved element loses the focus.
  for (const node of [...parent.childNodes]) if (!isElement(node)) node.remove();
  const spare = [...parent.children];
  const pairs = [...model.childNodes].map((wanted) => {
    const mark = isElement(wanted) && identity(wanted);
    const index = spare.findIndex((node) => identity(node) === mark);
    return { wanted, kept: index < 0 ? null : spare.splice(index, 1)[0] };
  });
  for (const node of spare) node.remove();
  pairs.forEach(({ wanted, kept }, index) => {
    if (kept) match(kept, /** @type {Element} */ (wanted));
    const node = kept ?? wanted;
    // Moving an element takes the focus from it, so those in its way are moved instead.
    if (kept?.contains(kept.ownerDocument.activeElement))
      while (parent.childNodes[index] !== kept) parent.childNodes[index].remove();
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

/**
 * Makes an element's attributes, children and value match the model's.
 * @param {Element} node
 * @param {Element} model
 */
function match(node, model) {
  const value = "value" in model ? model.value : undefined;
  const [typing, isSelected] = [isBeingTyped(node), isAllSelected(node)];
  for (const name of new Set([...node.getAttributeNames(), ...model.getAttributeNames()])) {
    // Only the user opens or closes a `<details>`.
    if (name === "open") continue;
    const wanted = model.getAttribute(name);
    if (wanted === null) node.removeAttribute(name);
    else if (wanted !== node.getAttribute(name)) node.setAttribute(name, wanted);
  }
  // Its content is not the template's. It may be an editor, with half-typed text.
  if (node.hasAttribute("data-ep-filled")) return;
  if (node.innerHTML !== model.innerHTML || node.querySelector(FIELDS)) matchChildren(node, model);
  if (node.matches("input")) Reflect.set(node, "checked", Reflect.get(model, "checked"));
  if (node.matches(FIELDS) && !typing && Reflect.get(node, "value") !== value)
    Reflect.set(node, "value", value);
  if (isSelected) /** @type {HTMLInputElement} */ (node).select();
}

/**
 * Whether the box has the focus and all its text is selected. The user is then about to type over it, so the
 * selection must survive a change of value.
 * @param {Element} node
 */
function isAllSelected(node) {
  if (node !== node.ownerDocument.activeElement || !node.matches("input")) return false;
  const { value, selectionStart, selectionEnd } = /** @type {HTMLInputElement} */ (node);
  return value !== "" && selectionStart === 0 && selectionEnd === value.length;
}

/**
 * Whether a box holds text that the user has not finished with, which a redraw must leave alone.
 * @param {Element} node
 */
export function isBeingTyped(node) {
  if (unreadable.has(node)) return true;
  if (node !== node.ownerDocument.activeElement || !node.matches("input, textarea")) return false;
  const { value, defaultValue } = /** @type {HTMLInputElement} */ (node);
  return value !== defaultValue;
}
