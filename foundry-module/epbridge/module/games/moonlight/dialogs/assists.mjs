// The GM's rulings on helpers: whether their help counts and, where helpers roll, their own pools.

import { t } from "../../../core/i18n.mjs";
import { MOD } from "../../../core/ids.mjs";
import { html } from "../../../core/markup.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { named, tickBox } from "../../../ui/forms/controls.mjs";
import { shownName } from "../actors.mjs";
import { drawFields, drawFrom, drawValues } from "./draw-fields.mjs";

/** @import { Values } from "../../../ui/forms/action-dialog.mjs" */

/** @typedef {{uuid: string, actor: Actor.Implementation}} Helper Under the UUID by which the card knows them. */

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
 * A helper's fields are prefixed with the actor's UUID.
 * @param {Helper[]} helpers
 * @param {Values} values
 * @returns {Record<string, Wire.HelperChoices>}
 */
export const assistsFrom = (helpers, values) =>
  Object.fromEntries(
    helpers.map(({ uuid }) => [
      uuid,
      { ...drawFrom(values, uuid), declined: Boolean(values[`${uuid}:declined`]) },
    ]),
  );

/**
 * @param {Record<string, Wire.HelperChoices>} assists
 * @returns {Values}
 */
export const assistValues = (assists) =>
  Object.assign(
    {},
    ...Object.entries(assists).map(([uuid, assist]) => ({
      ...drawValues(assist, uuid),
      [`${uuid}:declined`]: assist.declined ? "on" : "",
    })),
  );

/**
 * @param {import("./draw-fields.mjs").Form} form
 * @param {Helper} helper
 */
export function assistFields(form, { uuid, actor }) {
  const [{ values, card }, name] = [form, shownName(actor)];
  const declined = `${uuid}:declined`;
  const rolls = game.settings.get(MOD, "cooperation") === "sum_successes" && !values[declined];
  return html`${card && html`<div class="ep-ticks" data-key="${declined}">${tickBox(named(declined), values[declined], t("ml.decline", { name }))}</div>`}
    ${
      rolls &&
      html`<fieldset data-key="${uuid}"><legend>${t("ml.pool_of", { name })}</legend>
        ${drawFields(form, uuid, actor, t("ml.same_skill"))}</fieldset>`
    }`;
}
