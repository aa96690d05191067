import { CHOICES } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { actorHeading } from "../../../ui/forms/actor-fields.mjs";
import { choice, note, row, text } from "../../../ui/forms/fields.mjs";
import { asTyped, parseNumber, withinBounds } from "../../../ui/forms/numbers.mjs";

/** @import { Choice } from "../../../ui/forms/controls.mjs" */

/** Amends what was typed in a token's bar. As in the bar, `+5` is a change and `20` a new value. */
export class BarDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.bar.typed" } };

  /** @param {import("../../../ui/forms/action-dialog.mjs").Opening} opening */
  constructor(opening) {
    super(opening);
    this.values.typed = asTyped(this.values.value, Boolean(this.values.relative));
  }

  /** @override */
  fields() {
    const bars = CHOICES.TypeInBar.bar.map((key) => /** @type {Choice} */ ([key, t(`bar.${key}.title`)]));
    return [
      actorHeading(this),
      row(choice("bar", t("amend.bar"), bars), text("typed", t("bar.typed"), { first: true, local: true })),
      note(t("bar.unreadable")),
    ];
  }

  /** @override */
  action() {
    const { value, signed } = parseNumber(this.values.typed, t("bar.typed"));
    withinBounds(value, t("bar.typed"), FIELDS.TypeInBar.value);
    return { ...super.action(), value, relative: signed };
  }
}
