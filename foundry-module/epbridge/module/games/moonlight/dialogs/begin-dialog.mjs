import { t } from "../../../core/i18n.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { choicesOf, segments } from "../../../ui/forms/controls.mjs";

/** Amends a new scene into a new scenario, or the reverse. */
export class BeginDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.begin.span" } };

  /**
   * @override
   * @param {Required<Wire.BeginScene>} action
   */
  static valuesOf({ span }) {
    return { span };
  }

  /** @override */
  build() {
    const span = /** @type {Wire.BeginScene["span"]} */ (this.values.span);
    return { action: /** @type {const} */ ({ type: "ml.begin", span }) };
  }

  /** @override */
  fields() {
    return segments(
      "span",
      this.values.span,
      t("ml.begin.span"),
      choicesOf("ml.begin", ["scene", "scenario"]),
    );
  }
}
