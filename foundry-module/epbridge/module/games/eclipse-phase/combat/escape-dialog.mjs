import { t } from "../../../core/i18n.mjs";
import { ActionDialog, LONG_DIALOG } from "../../../ui/forms/action-dialog.mjs";
import { actorHeading, subjectField } from "../../../ui/forms/actor-fields.mjs";
import { row } from "../../../ui/forms/fields.mjs";

/** Breaking out of a hold, for when the holder is not the one who is targeted. */
export class EscapeDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { ...LONG_DIALOG, window: { title: "EPBRIDGE.escape.title" } };

  /** @override */
  get aimed() {
    return true;
  }

  /** @override */
  fields() {
    return [actorHeading(this), row(subjectField(this, t("amend.holder"), null))];
  }
}
