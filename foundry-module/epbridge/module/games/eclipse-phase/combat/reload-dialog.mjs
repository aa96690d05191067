import { SMART_AMMO } from "../../../../game-data/catalog.mjs";
import { t } from "../../../core/i18n.mjs";
import { referenceTo } from "../../../core/lookup.mjs";
import { html } from "../../../core/markup.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { choicesOf, labelled, named, picker } from "../../../ui/forms/controls.mjs";
import { wieldedWeapon } from "./wielded-weapons.mjs";

export class ReloadDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.reload.title" } };

  /**
   * @override
   * @param {Wire.Reload} action
   */
  static valuesOf({ weapon, ammo, smart_ammo }) {
    return { weapon, ammo: ammo ?? "", smart_ammo: smart_ammo ?? "" };
  }

  /** @override */
  build() {
    const { weapon, ammo, smart_ammo } = this.values;
    /** @type {Wire.Reload} */
    const action = { type: "ep.reload", weapon, ammo: ammo || null, smart_ammo: smart_ammo || null };
    return { action };
  }

  /** @override */
  fields() {
    const wielded = wieldedWeapon(find(this.actors[0])?.actor, this.values.weapon);
    const types = (/** @type {"ammo" | "smart_ammo"} */ name) => {
      const fitting = (wielded?.loads ?? []).filter((key) => SMART_AMMO.includes(key) === (name !== "ammo"));
      const choices = choicesOf("ammo", fitting);
      const list = picker(named(name), this.values[name], [["", t(`reload.no_${name}`)], ...choices]);
      return choices.length > 0 && labelled(t(`reload.${name}`), list);
    };
    return html`<p class="ep-subject">${wielded?.name}</p>
      <div class="ep-row">${types("ammo")} ${types("smart_ammo")}</div>`;
  }

  /** @override */
  get verb() {
    return t("reload.title");
  }
}

/**
 * @param {Actor.Implementation} actor
 * @param {string} weapon
 * @returns {Omit<Wire.Act, "type">} A reload with what is in the weapon now.
 */
export function reloading(actor, weapon) {
  const { ammo = null, smart_ammo = null } = wieldedWeapon(actor, weapon)?.gear ?? {};
  return { action: { type: "ep.reload", weapon, ammo, smart_ammo }, actors: [referenceTo(actor)] };
}
