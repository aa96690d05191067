import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { shownName } from "../actors.mjs";
import { drawFields, drawFrom, drawValues } from "./draw-fields.mjs";

/** Amends the pools with which a conflict's Reserves were rolled. */
export class ReservesDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { classes: ["ml-dialog"], window: { title: "EPBRIDGE.ml.conflict.reserves" } };

  /**
   * @override
   * @param {Wire.RollReserves} action
   */
  static valuesOf({ draws = [] }) {
    return Object.assign({}, ...draws.map((draw, n) => drawValues(draw, `actor${n}`)));
  }

  /** @override */
  build() {
    const draws = this.actors.map((_, n) => drawFrom(this.values, `actor${n}`));
    return { action: { type: /** @type {const} */ ("ml.reserves"), draws } };
  }

  /** @override */
  fields() {
    return html`${this.actors.map((uuid, n) => {
      const [actor, side] = [find(uuid)?.actor, `actor${n}`];
      return (
        actor &&
        html`<fieldset data-key="${side}"><legend>${shownName(actor)}</legend>
        ${drawFields(this, side, actor, t("ml.conflict.usual_skill"))}</fieldset>`
      );
    })}`;
  }
}
