import { ASKED_FACTORS, CHOICES, FACTORS } from "../../../../game-data/eclipse-phase.mjs";
import { signed, t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ActionDialog, LONG_DIALOG } from "../../../ui/forms/action-dialog.mjs";
import { actorHeading } from "../../../ui/forms/actor-fields.mjs";
import { choicesOf } from "../../../ui/forms/controls.mjs";
import {
  amount,
  choice,
  listTick,
  more,
  number,
  row,
  styled,
  tick,
  ticks,
} from "../../../ui/forms/fields.mjs";
import { isRepeat } from "../../../ui/window.mjs";
import { MORPH } from "../ids.mjs";
import { activeMorph, itemsOf, stored } from "../models/character.mjs";
import { CatalogPicker } from "../sheet/catalog-picker.mjs";

/** @import { Choice } from "../../../ui/forms/controls.mjs" */

const FACTORS_IN_A_ROW = 3;

/**
 * The least damaged of the morphs that are not in use.
 * @param {Actor.Implementation} actor
 */
function spareMorph(actor) {
  const damage = (/** @type {string} */ id) => stored(actor).bodies[id]?.damage ?? 0;
  const spares = itemsOf(actor, MORPH).filter(({ id }) => id !== activeMorph(actor)?.id);
  return spares.map(({ id }) => String(id)).sort((a, b) => damage(a) - damage(b))[0];
}

/** @param {string} name */
const factorLabel = (name) =>
  `${t(`sleeve.factor.${name}`)} (${signed(/** @type {Record<string, number>} */ (FACTORS)[name])})`;

/** Moving an ego, as it is now or from a backup, into another morph. */
export class ResleeveDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = {
    ...LONG_DIALOG,
    window: { title: "EPBRIDGE.sleeve.title" },
    actions: { catalog: ResleeveDialog.#onCatalog },
  };

  /**
   * @this {ResleeveDialog}
   * @param {Event} event
   */
  static #onCatalog(event) {
    if (!this.actor || isRepeat(event)) return;
    CatalogPicker.open(this.actor, MORPH, (morph) => {
      this.values.morph = morph;
      if (this.rendered) this.refresh();
    });
  }

  /** @override */
  fields() {
    const catalog = html`<button type="button" data-action="catalog">${t("sleeve.other_morph")}</button>`;
    return [
      styled("ep-heading", actorHeading(this), !this.card && catalog),
      this.actor && this.#usualFields(this.actor),
      more(this.#rarerFields()),
    ];
  }

  /** @param {Actor.Implementation} actor */
  #usualFields(actor) {
    const { lasting, derived } = stored(actor);
    const morphs = itemsOf(actor, MORPH).map(({ id, name }) => /** @type {Choice} */ ([id, name]));
    const backups = derived.lasting
      .filter(({ key }) => lasting[key]?.kind === "backup")
      .map(
        ({ key, label, time }) =>
          /** @type {Choice} */ ([key, t("lasting.with_time", { what: label, time: time ?? "" })]),
      );
    const continuities = choicesOf("sleeve.continuity", CHOICES.Resleeve.continuity);
    return [
      row(
        choice("morph", t("sleeve.new_morph"), morphs),
        backups.length > 0 && choice("backup", t("sleeve.from"), [["", t("sleeve.as_now")], ...backups]),
      ),
      row(choice("continuity", t("sleeve.test.continuity"), [["", t("sleeve.by_sheet")], ...continuities])),
      ticks(
        ASKED_FACTORS.map((name) => tick(`factors.${name}`, factorLabel(name))),
        tick("unsure", t("sleeve.unsure")),
      ),
    ];
  }

  #rarerFields() {
    /** @type {Choice<"" | boolean>[]} */
    const rulings = [
      ["", t("sleeve.by_sheet")],
      [true, t("sleeve.counts")],
      [false, t("sleeve.does_not")],
    ];
    // The rules read these factors from the sheet, unless the user rules otherwise.
    const factors = Object.keys(FACTORS)
      .filter((name) => !ASKED_FACTORS.includes(name))
      .map((name) => choice(`factors.${name}`, factorLabel(name), rulings));
    return [
      factors.map((_, n) => n % FACTORS_IN_A_ROW === 0 && row(factors.slice(n, n + FACTORS_IN_A_ROW))),
      row(
        number("modifier", t("sleeve.modifier"), FIELDS.Resleeve.modifier),
        amount("amount", t("sleeve.amount"), { placeholder: t("sleeve.by_sheet") }),
      ),
      ticks(
        CHOICES.Resleeve.moxie.map((test) =>
          listTick("moxie", test, t("sleeve.moxie_on", { test: t(`sleeve.test.${test}`) })),
        ),
      ),
    ];
  }

  /** @override */
  get verb() {
    return t("sleeve.go");
  }
}

/**
 * @param {Actor.Implementation} actor
 * @param {string} [wanted] By default a spare morph, or with none, one that the user picks from the catalogue.
 * @returns {unknown}
 */
export function openResleeve(actor, wanted) {
  const morph = wanted || spareMorph(actor);
  return morph
    ? ResleeveDialog.openFor(actor, { type: "ep.resleeve", morph })
    : CatalogPicker.open(actor, MORPH, (id) => openResleeve(actor, id));
}

/**
 * @param {Actor.Implementation} actor
 * @param {string} backup
 */
export function openRestore(actor, backup) {
  const morph = spareMorph(actor) ?? activeMorph(actor)?.id;
  return ResleeveDialog.openFor(actor, { type: "ep.resleeve", morph, backup });
}
