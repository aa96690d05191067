import { t } from "../../../core/i18n.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { everyDrawFields } from "./draw-fields.mjs";

/** Amends the pools with which a conflict's Reserves were rolled. */
export class ReservesDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { classes: ["ml-dialog"], window: { title: "EPBRIDGE.ml.conflict.reserves" } };

  /** @override */
  fields() {
    return everyDrawFields(this, t("ml.conflict.usual_skill"));
  }
}
