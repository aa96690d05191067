import { CHOICES } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { candidateFields } from "../../../ui/forms/actor-fields.mjs";
import { choicesOf } from "../../../ui/forms/controls.mjs";
import { amount, choice, more, note, number, radios, row } from "../../../ui/forms/fields.mjs";

/** Damage or stress that the GM deals directly. */
export class DamageDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.hud.damage" } };

  /** @override */
  fields() {
    const [bounds, choices] = [FIELDS.DealDamage, CHOICES.DealDamage];
    const { kind = bounds.kind.initial, ap } = this.values;
    const [isStress, meetsArmor] = [kind === "stress", CHOICES.Weapon.armor_type.includes(kind)];
    const factors = choicesOf("factor", choices.armor_factor);
    return [
      candidateFields(this),
      row(
        amount("amount", t(isStress ? "stress.value" : "damage.value"), {
          required: true,
          first: true,
          placeholder: t("damage.example"),
        }),
        meetsArmor && number("ap", t("damage.ap"), { ...bounds.ap, placeholder: t("damage.ap_example") }),
      ),
      radios("kind", t("damage.kind"), choicesOf("damage.kinds", choices.kind), {
        ...bounds.kind,
        bare: true,
      }),
      meetsArmor && ap > 0 && note(t("damage.positive_ap")),
      !isStress &&
        more(
          row(
            meetsArmor && choice("armor_factor", t("damage.armor"), factors, bounds.armor_factor),
            number("blast_distance_m", t("damage.blast"), bounds.blast_distance_m),
          ),
        ),
    ];
  }

  /** @override */
  buttons() {
    const hasDice = /d/i.test(this.values.amount ?? "");
    return html`<button type="submit" class="ep-main">${t(hasDice ? "damage.roll_and_apply" : "damage.apply")}</button>
      ${hasDice && html`<button type="submit" data-hold="true">${t("damage.roll_first")}</button>`}`;
  }
}
