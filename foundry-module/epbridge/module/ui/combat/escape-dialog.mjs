import { t } from "../../words.mjs";
import { FormDialog } from "../deeds/form.mjs";

/** @import { Rows } from "../deeds/form.mjs" */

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
