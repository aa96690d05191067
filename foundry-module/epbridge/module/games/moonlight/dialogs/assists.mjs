// The GM's rulings on helpers: whether their help counts and, where helpers roll, their own pools.

import { t } from "../../../core/i18n.mjs";
import { MOD } from "../../../core/ids.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { computed, section, tick, ticks } from "../../../ui/forms/fields.mjs";
import { asStep, getAt } from "../../../ui/forms/paths.mjs";
import { shownName } from "../actors.mjs";
import { drawFields } from "./draw-fields.mjs";

/** @typedef {{uuid: string, actor: Actor.Implementation}} Helper `uuid` is the one by which the action names them. */

/**
 * The helpers whom a card names, and the hidden ones on whom the GM has ruled.
 * @param {Wire.Card} card
 * @returns {Helper[]}
 */
export function helpersOn({ action, report }) {
  const told = (report.parts[0].facts ?? []).flatMap(({ phrase: { key, slots = {} } }) =>
    key === "ml.helped_by" ? /** @type {Wire.Who} */ (slots.who).uuid : [],
  );
  const ruled = Object.keys(/** @type {Wire.RollPool} */ (action).draw?.assists ?? {});
  return [...new Set([...told, ...ruled])].flatMap((uuid) => {
    const actor = find(uuid)?.actor;
    return actor ? { uuid, actor } : [];
  });
}

/**
 * @param {import("../../../ui/forms/action-dialog.mjs").ActionDialog} dialog
 * @param {Helper} helper
 */
export function assistFields(dialog, { uuid, actor }) {
  const [path, name] = [`draw.assists.${asStep(uuid)}`, shownName(actor)];
  const assist = getAt(dialog.values, path) ?? {};
  const rolls = game.settings.get(MOD, "cooperation") === "sum_successes" && !assist.declined;
  return [
    computed(path, assist),
    dialog.card && ticks(tick(`${path}.declined`, t("ml.decline", { name }))),
    rolls && section(t("ml.pool_of", { name }), drawFields(dialog, path, actor, t("ml.same_skill"))),
  ];
}
