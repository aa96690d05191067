// Stored data says which version wrote it. Older data is upgraded; newer data is left alone.

import { t } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { warn } from "../core/notify.mjs";

/**
 * The steps from version 1 on, by an actor's or an item's type, or under `card`. A release that changes a
 * format appends one. A step changes its data in place, and must do nothing to data that it has already
 * changed: Foundry runs it at every load until the relay has stored the result.
 * @type {Record<string, ((data: any) => void)[]>}
 */
export const UPGRADES = {};

/** @param {string} format */
export const currentVersion = (format) => 1 + (UPGRADES[format]?.length ?? 0);

/**
 * Runs the steps that the data's version still needs. A partial update has no version, and needs none.
 * @param {string} format
 * @param {any} data
 */
function upgrade(format, data) {
  if (data?.version >= 1) for (const step of UPGRADES[format]?.slice(data.version - 1) ?? []) step(data);
  return data;
}

/**
 * The part of a report that players may read, for a card from release 0.1.0, which did not store it.
 * @param {Wire.Report} report
 * @returns {Wire.Report}
 */
function asFirstShown({ parts, headlines = [], ...report }) {
  const namesNobodyHidden = (/** @type {Wire.Phrase} */ line) =>
    !JSON.stringify(line).includes('"hidden":true');
  const trimmed = (/** @type {Wire.Part} */ part) =>
    part.who.npc ? { ...part, steps: [], facts: part.facts?.filter((fact) => !fact.private) } : part;
  const seen = parts.filter(({ who }) => !who.hidden);
  return { ...report, parts: seen.map(trimmed), headlines: headlines.filter(namesNobodyHidden) };
}

/**
 * @param {any} card
 * @returns {any} The card in today's form, or null if it is newer or no card at all.
 */
export function upgradedCard(card) {
  const version = currentVersion("card");
  if (!(card?.version >= 1 && card.version <= version)) return null;
  if (card.report) card.public ??= asFirstShown(card.report);
  return { ...upgrade("card", card), version };
}

/**
 * How many versions a document is ahead of this release, or behind it.
 * @param {{type: string, system: any}} document
 */
export const versionsAhead = ({ type, system }) =>
  type.startsWith(`${MOD}.`) && system.version ? system.version - currentVersion(type) : 0;

/** @param {Actor.Implementation} actor */
export const isNewer = (actor) =>
  versionsAhead(actor) > 0 || actor.items.some((item) => versionsAhead(item) > 0);

/**
 * Vetoes an edit to a document from a newer release, since saving it would drop the fields that are new.
 * @param {Actor.Implementation | Item.Implementation} document
 * @param {object} changes
 */
function refuseEdit(document, changes) {
  if (versionsAhead(document) <= 0 || !("system" in changes)) return true;
  warn(t("versions.newer", { names: document.name }));
  return false;
}

/**
 * Replaces a card from a newer release with a line that says so.
 * @param {ChatMessage.Implementation} message
 * @param {HTMLElement} element
 */
function explainCard(message, element) {
  const content = message.isContentVisible && element.querySelector(".message-content");
  try {
    const { version } = JSON.parse(message.getFlag(MOD, "card") ?? "{}");
    if (content && version > currentVersion("card")) content.textContent = t("versions.newer_card");
  } catch {
    // Not a card, so its own text stays.
  }
}

/**
 * Makes Foundry upgrade older documents as it loads them, and protects newer ones. Call it once every data
 * model is registered, and before Foundry builds the world's documents.
 */
export function guardVersions() {
  /** @type {Record<string, any>[]} */
  const registries = [CONFIG.Actor.dataModels, CONFIG.Item.dataModels];
  for (const models of registries) {
    for (const type of Object.keys(models).filter((each) => each in UPGRADES)) {
      models[type] = class extends models[type] {
        /** @param {object} source */
        static migrateData(source) {
          return super.migrateData(upgrade(type, source));
        }
      };
    }
  }
  Hooks.on("preUpdateActor", refuseEdit);
  Hooks.on("preUpdateItem", refuseEdit);
  Hooks.on("renderChatMessageHTML", explainCard);
}
