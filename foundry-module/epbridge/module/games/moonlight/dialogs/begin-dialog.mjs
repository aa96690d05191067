import { CHOICES } from "../../../../game-data/moonlight.mjs";
import { t } from "../../../core/i18n.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { choicesOf } from "../../../ui/forms/controls.mjs";
import { radios } from "../../../ui/forms/fields.mjs";

/** Amends a new scene into a new scenario, or the reverse. */
export class BeginDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.begin.span" } };

  /** @override */
  fields() {
    return radios("span", t("ml.begin.span"), choicesOf("ml.begin", CHOICES.BeginScene.span), { bare: true });
  }
}
