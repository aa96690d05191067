import { CONTINUITIES, FACTORS } from "../../../../game-data/eclipse-phase.mjs";
import { signed, t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { choicesOf } from "../../../ui/forms/controls.mjs";
import { FormDialog } from "../../../ui/forms/form-dialog.mjs";
import { isRepeat } from "../../../ui/window.mjs";
import { MORPH } from "../ids.mjs";
import { activeMorph, itemsOf, stored } from "../models/character.mjs";
import { CatalogPicker } from "../sheet/catalog-picker.mjs";

/** @import { Rows } from "../../../ui/forms/form-dialog.mjs" */
/** @import { Choice } from "../../../ui/forms/controls.mjs" */

const TESTS = ["integration", "alienation", "continuity"];
// No sheet can tell these, so they are asked.
const ASKED = ["clone", "sex", "modified"];

/**
 * @param {Actor.Implementation} actor
 * @param {(morph: string) => unknown} onMorph
 */
const pickMorph = (actor, onMorph) =>
  Object.assign(new CatalogPicker(), { actor, onMorph, filter: { search: "", shelf: MORPH } }).render({
    force: true,
  });

/**
 * The least damaged of the morphs that are not in use.
 * @param {Actor.Implementation} actor
 */
function spareMorph(actor) {
  const damage = (/** @type {string} */ id) => stored(actor).bodies[id]?.damage ?? 0;
  const spares = itemsOf(actor, MORPH).filter(({ id }) => id !== activeMorph(actor)?.id);
  return spares.map(({ id }) => String(id)).sort((a, b) => damage(a) - damage(b))[0];
}

export class ResleeveDialog extends FormDialog {
  /** @override */
  static DEFAULT_OPTIONS = {
    window: { title: "EPBRIDGE.sleeve.title" },
    actions: { catalog: ResleeveDialog.#onCatalog },
  };

  /**
   * @param {Actor.Implementation} actor
   * @param {string} [wanted] By default a spare morph, or with none, one from the catalogue.
   * @returns {unknown}
   */
  static open(actor, wanted) {
    const morph = wanted || spareMorph(actor);
    return morph
      ? this.openFor(actor, { type: "ep.resleeve", morph })
      : pickMorph(actor, (id) => this.open(actor, id));
  }

  /**
   * @param {Actor.Implementation} actor
   * @param {string} backup
   */
  static restore(actor, backup) {
    const morph = spareMorph(actor) ?? activeMorph(actor)?.id;
    return this.openFor(actor, { type: "ep.resleeve", morph, backup });
  }

  /**
   * @this {ResleeveDialog}
   * @param {Event} event
   */
  static #onCatalog(event) {
    if (!this.actor || isRepeat(event)) return;
    pickMorph(this.actor, (morph) => {
      this.values.morph = morph;
      if (this.rendered) this.refresh();
    });
  }

  /** @override */
  subjectView() {
    const catalog = html`<button type="button" data-action="catalog">${t("sleeve.other_morph")}</button>`;
    return html`<div class="ep-heading">${super.subjectView()} ${!this.card && catalog}</div>`;
  }

  /**
   * @override
   * @param {Wire.Resleeve} action
   */
  static valuesOf({ moxie = [], factors = {}, ...action }) {
    const ruled = Object.entries(factors).map(([name, counts]) => [`factors.${name}`, counts ? "on" : "off"]);
    return {
      ...super.valuesOf(action),
      ...Object.fromEntries([...ruled, ...moxie.map((test) => [`spend.${test}`, "on"])]),
    };
  }

  /** @param {string} name */
  #factor(name) {
    const value = /** @type {Record<string, number>} */ (FACTORS)[name];
    return { name: `factors.${name}`, label: `${t(`sleeve.factor.${name}`)} (${signed(value)})` };
  }

  /**
   * @override
   * @returns {Rows}
   */
  usual() {
    const { actor } = this;
    if (!actor) return [];
    const { lasting, derived } = stored(actor);
    const morphs = itemsOf(actor, MORPH).map(({ id, name }) => /** @type {Choice} */ ([id, name]));
    const backups = derived.lasting
      .filter(({ key }) => lasting[key]?.kind === "backup")
      .map(
        ({ key, label, time }) =>
          /** @type {Choice} */ ([key, t("lasting.with_time", { what: label, time: time ?? "" })]),
      );
    return [
      [
        { name: "morph", label: t("sleeve.new_morph"), choices: morphs },
        backups.length > 0 && {
          name: "backup",
          label: t("sleeve.from"),
          choices: [["", t("sleeve.as_now")], ...backups],
        },
      ],
      [
        {
          name: "continuity",
          label: t("sleeve.test.continuity"),
          choices: [["", t("sleeve.by_sheet")], ...choicesOf("sleeve.continuity", CONTINUITIES)],
        },
      ],
      [...ASKED.map((name) => this.#factor(name)), { name: "unsure", label: t("sleeve.unsure") }],
    ];
  }

  /**
   * @override
   * @returns {Rows}
   */
  rarer() {
    /** @type {Choice[]} */
    const choices = [
      ["", t("sleeve.by_sheet")],
      ["on", t("sleeve.counts")],
      ["off", t("sleeve.does_not")],
    ];
    const ruled = Object.keys(FACTORS)
      .filter((name) => !ASKED.includes(name))
      .map((name) => ({
        ...this.#factor(name),
        choices,
        read: (/** @type {string} */ value) => value === "on",
      }));
    return [
      ...[0, 3, 6].map((start) => ruled.slice(start, start + 3)),
      [
        { name: "modifier", label: t("sleeve.modifier"), bounds: FIELDS.Resleeve.modifier },
        { name: "amount", label: t("sleeve.amount"), text: "amount", hint: t("sleeve.by_sheet") },
      ],
      TESTS.map((test) => ({
        name: `spend.${test}`,
        label: t("sleeve.moxie_on", { test: t(`sleeve.test.${test}`) }),
      })),
    ];
  }

  /** @override */
  action() {
    const { spend = {}, ...action } = super.action();
    return { ...action, moxie: Object.keys(spend) };
  }

  /** @override */
  get verb() {
    return t("sleeve.go");
  }
}
