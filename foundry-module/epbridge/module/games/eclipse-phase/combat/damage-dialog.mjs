import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import {
  amountBox,
  choicesOf,
  labelled,
  named,
  numberBox,
  picker,
  segments,
} from "../../../ui/forms/controls.mjs";

const KINDS = ["kinetic", "energy", "direct", "stress"];
const FACTORS = ["full", "double", "half"];

export class DamageDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.hud.damage" } };

  /**
   * @override
   * @param {Required<Wire.DealDamage>} action
   */
  static valuesOf({ amount, kind, ap, armor_factor, blast_distance_m }) {
    return { amount, kind, armor_factor, ap: String(ap || ""), blast: String(blast_distance_m || "") };
  }

  get #kind() {
    return /** @type {Required<Wire.DealDamage>["kind"]} */ (
      this.values.kind ?? FIELDS.DealDamage.kind.initial
    );
  }

  get #meetsArmor() {
    return this.#kind === "kinetic" || this.#kind === "energy";
  }

  /** @override */
  build() {
    if (!this.values.amount?.trim()) return null;
    /** @type {Wire.DealDamage} */
    const action = { type: "ep.damage", amount: this.values.amount, kind: this.#kind };
    if (this.#kind !== "stress") action.blast_distance_m = this.number("blast");
    if (this.#meetsArmor) {
      action.ap = this.number("ap");
      action.armor_factor = /** @type {any} */ (this.values.armor_factor ?? "full");
    }
    return { action };
  }

  /** @override */
  fields() {
    const { values } = this;
    const kinds = choicesOf("damage.kinds", KINDS);
    const factors = choicesOf("factor", FACTORS);
    const amount = amountBox(
      html`class="ep-amount" name="amount" required data-first`,
      values.amount,
      t("damage.example"),
    );
    const { ap, blast_distance_m: blast } = FIELDS.DealDamage;
    return html`${this.subjectView()}
      <div class="ep-row">
        ${labelled(t(this.#kind === "stress" ? "stress.value" : "damage.value"), amount)}
        ${this.#meetsArmor && labelled(t("damage.ap"), numberBox(named("ap"), values.ap, ap, t("damage.ap_example")))}
      </div>
      ${segments("kind", this.#kind, t("damage.kind"), kinds)}
      ${this.#meetsArmor && this.number("ap") > 0 && html`<p class="ep-hint">${t("damage.positive_ap")}</p>`}
      ${
        this.#kind !== "stress" &&
        html`<details class="ep-more"><summary>${t("dialog.more")}</summary><div class="ep-row">
          ${this.#meetsArmor && labelled(t("damage.armor"), picker(named("armor_factor"), values.armor_factor ?? "full", factors))}
          ${labelled(t("damage.blast"), numberBox(named("blast"), values.blast, blast))}
        </div></details>`
      }`;
  }

  /** @override */
  buttons() {
    const hasDice = /d/i.test(this.values.amount ?? "");
    return html`<button type="submit" class="ep-main">${t(hasDice ? "damage.roll_and_apply" : "damage.apply")}</button>
      ${hasDice && html`<button type="submit" data-hold="true">${t("damage.roll_first")}</button>`}`;
  }
}
