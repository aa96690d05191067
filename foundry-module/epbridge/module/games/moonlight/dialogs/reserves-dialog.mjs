import { t } from "../../../core/i18n.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { computed, section } from "../../../ui/forms/fields.mjs";
import { shownName } from "../actors.mjs";
import { drawFields } from "./draw-fields.mjs";

/** Amends the pools with which a conflict's Reserves were rolled. */
export class ReservesDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { classes: ["ml-dialog"], window: { title: "EPBRIDGE.ml.conflict.reserves" } };

  /** @override */
  fields() {
    return this.actors.map((uuid, n) => {
      const [actor, path] = [find(uuid)?.actor, `draws.${n}`];
      return [
        computed(path, this.values.draws?.[n] ?? {}),
        actor && section(shownName(actor), drawFields(this, path, actor, t("ml.conflict.usual_skill"))),
      ];
    });
  }
}
