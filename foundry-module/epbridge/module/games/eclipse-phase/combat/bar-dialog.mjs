import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { labelled, named, picker, textBox } from "../../../ui/forms/controls.mjs";
import { asTyped, parseNumber, withinBounds } from "../../../ui/forms/numbers.mjs";

/** Amends what was typed in a token's bar. Its box reads as the bar does. */
export class BarDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.bar.typed" } };

  /**
   * @override
   * @param {Wire.TypeInBar} action
   */
  static valuesOf({ bar, value, relative }) {
    return { bar, typed: asTyped(value, Boolean(relative)) };
  }

  /** @override */
  build() {
    const { value, signed } = parseNumber(this.values.typed, t("bar.typed"));
    withinBounds(value, t("bar.typed"), FIELDS.TypeInBar.value);
    const bar = /** @type {Wire.TypeInBar["bar"]} */ (this.values.bar);
    return { action: /** @type {Wire.TypeInBar} */ ({ type: "ep.bar", bar, value, relative: signed }) };
  }

  /** @override */
  fields() {
    const { bar, typed } = this.values;
    /** @type {import("../../../ui/forms/controls.mjs").Choice[]} */
    const bars = FIELDS.TypeInBar.bar.choices.map((key) => [key, t(`bar.${key}.title`)]);
    return html`${this.subjectView()}
      <div class="ep-row">${labelled(t("amend.bar"), picker(named("bar"), bar, bars))}
        ${labelled(t("bar.typed"), textBox(html`name="typed" data-first`, typed))}</div>
      <p class="ep-hint">${t("bar.unreadable")}</p>`;
  }
}
