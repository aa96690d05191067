// Picking an action from the tables of hacking, Ego subversion or psi.

import { DEED_KINDS, UNLISTED } from "../../../../game-data/moonlight.mjs";
import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { labelled, named, tickBox } from "../../../ui/forms/controls.mjs";
import { labelOf, rowsOf } from "../tables/tables.mjs";
import { difficultyField, rungName } from "./difficulty.mjs";
import { PoolDialog } from "./pool-dialog.mjs";

class SpecialActionDialog extends PoolDialog {
  /** @returns {"intrusion" | "psi"} */
  get art() {
    return "intrusion";
  }

  /** @param {string} kind */
  #rows(kind) {
    return Object.entries(rowsOf("deeds")).filter(([, row]) => row.kind === kind);
  }

  get deed() {
    return this.values.deed ?? this.#rows(DEED_KINDS[this.art][0])[0]?.[0] ?? "";
  }

  get common() {
    return { deed: this.deed || null, difficulty: this.deed ? null : this.optional("difficulty") };
  }

  /** @override */
  purposeFields() {
    const { art, deed, values } = this;
    /** @type {(key: string, label: string) => import("../../../core/markup.mjs").Markup} */
    const option = (key, label) =>
      html`<option value="${key}" ${key === deed && html`selected`}>${label}</option>`;
    const groups = DEED_KINDS[art].map(
      (kind) =>
        html`<optgroup data-key="${kind}" label="${t(`ml.kind.${kind}`)}">${this.#rows(kind).map(
          ([key, row]) => option(key, `${labelOf(row.name)} (${rungName(row.difficulty)})`),
        )}</optgroup>`,
    );
    const mayRefuse = art === "psi" && typeof rowsOf("deeds")[deed]?.unwilling === "number";
    return html`${labelled(t("ml.deed.action"), html`<select name="deed">${groups}${option("", t("ml.deed.unlisted"))}</select>`)}
      ${!deed && difficultyField(values.difficulty || String(UNLISTED[art]))}
      ${mayRefuse && tickBox(named("willing"), values.willing, t("ml.deed.willing"))}`;
  }
}

export class IntrusionDialog extends SpecialActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.deed.intrusion_test" } };

  /** @override */
  usualSkill() {
    return t("ml.by_default", { skill: labelOf("infosec") });
  }

  /** @override */
  purpose() {
    return { action: { type: "ml.conceal", ...this.common } };
  }
}

export class PsiDialog extends SpecialActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.deed.psi" } };

  /**
   * @override
   * @returns {"psi"}
   */
  get art() {
    return "psi";
  }

  /** @override */
  purpose() {
    return { action: { type: "ml.psi", ...this.common, willing: Boolean(this.values.willing) } };
  }
}
