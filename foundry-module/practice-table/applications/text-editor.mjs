// Models `TextEditor`, which turns the links and rolls that are typed in a text into elements.

import { escapeHTML, h } from "../core/html.mjs";
import { strict } from "../core/strict.mjs";
import { fromUuid } from "../documents/registry.mjs";

function textNodesOf(root) {
  const [walker, nodes] = [document.createTreeWalker(root, NodeFilter.SHOW_TEXT), []];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  return nodes;
}

/** A match never spans two text nodes, and one for which `make` gives nothing stays as it was typed. */
async function replaceMatches(root, pattern, make) {
  for (const node of textNodesOf(root)) {
    for (const match of [...node.data.matchAll(pattern)].reverse()) {
      const element = await make(match);
      if (!element) continue;
      const typed = node.splitText(match.index);
      typed.splitText(match[0].length);
      typed.replaceWith(element);
    }
  }
}

/** It has no `href`, so the keyboard cannot reach it. */
async function contentLink([, uuid, label]) {
  const target = await fromUuid(uuid).catch(() => null);
  if (!target) return h("a.content-link.broken", { "data-uuid": uuid }, label ?? uuid);
  const attributes = {
    draggable: "true",
    "data-link": "",
    "data-uuid": uuid,
    "data-type": target.documentName,
  };
  return h("a.content-link", attributes, label ?? target._source.name);
}

/** Any command but a roll's is left for the packages' enrichers. */
function inlineRoll([, command, formula, label]) {
  return (
    ["r", "roll"].includes(command) && h("a.inline-roll.roll", { "data-formula": formula }, label ?? formula)
  );
}

/** An enricher's element is wrapped, if it has listeners to add once it is on the page. */
async function custom({ id, enricher, onRender }, match, options) {
  const element = await enricher(match, options);
  return element && id && onRender ? h("enriched-content", { enricher: id }, element) : element;
}

async function onClick({ target }) {
  const link = target.closest?.("a[data-link], a.inline-roll.roll");
  if (link?.dataset.formula) await ui.chat.processMessage(`/r ${link.dataset.formula}`);
  else if (link) (await fromUuid(link.dataset.uuid))?.sheet.render({ force: true });
}

function onDragStart({ target, dataTransfer }) {
  const { type, uuid } = target.closest?.("a[data-link]")?.dataset ?? {};
  if (uuid) dataTransfer.setData("text/plain", JSON.stringify({ type, uuid }));
}

export class TextEditor {
  static get implementation() {
    return TextEditor;
  }

  /**
   * It cleans nothing, and gives text, so an enricher's listeners are lost. Foundry's own links and rolls come
   * first; then each package's enricher sees all the text, even that of the elements made before it.
   */
  static async enrichHTML(content, options = {}) {
    const template = Object.assign(document.createElement("template"), { innerHTML: content ?? "" });
    const root = template.content;
    for (const secret of root.querySelectorAll("section.secret")) {
      if (!options.secrets && !secret.matches(".revealed")) secret.remove();
      else secret.outerHTML = `<secret-block>${secret.outerHTML}</secret-block>`;
    }
    await replaceMatches(root, /@UUID\[([^\]]+)](?:{([^}]+)})?/g, contentLink);
    await replaceMatches(root, /\[\[\/([a-z]+)\s(.*?)]{2,3}(?:{([^}]+)})?/gi, inlineRoll);
    for (const config of CONFIG.TextEditor.enrichers)
      await replaceMatches(root, config.pattern, (match) => custom(config, match, options));
    return template.innerHTML;
  }

  /** The text that links to a dragged document, as HTML. */
  static async getContentLink({ uuid }) {
    const target = await fromUuid(uuid);
    return target && escapeHTML(`@UUID[${uuid}]{${target._source.name}}`);
  }

  static activateListeners() {
    document.body.addEventListener("click", onClick);
    document.body.addEventListener("dragstart", onDragStart);
  }
}

strict("TextEditor", TextEditor);
