import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { choicesOf, labelled, named, numberBox, picker, segments } from "../../../ui/forms/controls.mjs";

/** @import { Choice } from "../../../ui/forms/controls.mjs" */

const PACES = ["walk", "run", "chase"];

/** A fall or a collision. */
export class ImpactDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.hud.impact" } };

  /**
   * @override
   * @param {Wire.Fall | Wire.Collide} action
   */
  static valuesOf(action) {
    return Object.fromEntries(Object.entries(action).map(([name, value]) => [name, String(value || "")]));
  }

  get #falls() {
    return this.values.type !== "ep.collision";
  }

  /** @override */
  build() {
    const metres = this.number("metres");
    if (this.#falls)
      return metres ? { action: /** @type {Wire.Fall} */ ({ type: "ep.fall", metres }) } : null;
    const action = /** @type {Wire.Collide} */ ({
      type: "ep.collision",
      pace: this.values.pace ?? "walk",
      speed: this.number("speed") || FIELDS.Collide.speed.initial,
      durability: this.number("durability"),
    });
    return { action };
  }

  /** @override */
  fields() {
    const { values } = this;
    const { speed, durability } = FIELDS.Collide;
    const paces = choicesOf("hazard.pace", PACES);
    /** @type {Choice[]} */
    const kinds = [
      ["ep.fall", t("hazard.fall")],
      ["ep.collision", t("hazard.collision")],
    ];
    const height = numberBox(html`name="metres" required data-first`, values.metres, FIELDS.Fall.metres);
    const collision = [
      labelled(t("hazard.pace.label"), picker(named("pace"), values.pace ?? "walk", paces)),
      values.pace === "chase" &&
        labelled(t("hazard.speed"), numberBox(named("speed"), values.speed, speed, speed.initial)),
      labelled(
        t("hazard.mass"),
        numberBox(named("durability"), values.durability, durability, t("hazard.own")),
      ),
    ];
    return html`${this.subjectView()}
      ${!this.card && segments("type", values.type ?? "ep.fall", t("hud.impact"), kinds)}
      <div class="ep-row">${this.#falls ? labelled(t("hazard.height"), height) : collision}</div>`;
  }

  /** @override */
  get verb() {
    return t("damage.roll_and_apply");
  }
}
