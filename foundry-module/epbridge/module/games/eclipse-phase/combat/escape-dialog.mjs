import { t } from "../../../core/i18n.mjs";
import { FormDialog } from "../../../ui/forms/form-dialog.mjs";

/** @import { Rows } from "../../../ui/forms/form-dialog.mjs" */

/** Breaking out of a hold, for when the holder is not the one who is targeted. */
export class EscapeDialog extends FormDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.escape.title" } };

  /** @override */
  get aimed() {
    return true;
  }

  /**
   * @override
   * @returns {Rows}
   */
  usual() {
    return [[this.subjectField(t("amend.holder"), null)]];
  }
}
