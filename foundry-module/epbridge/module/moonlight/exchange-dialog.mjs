import { referenceTo } from "../documents/lookup.mjs";
import { FIELDS } from "../generated/protocol.mjs";
import { labelled, named, numberBox, picker } from "../ui/controls.mjs";
import { html } from "../ui/markup.mjs";
import { t } from "../words.mjs";
import { CONFLICT, MOONLIGHT, actorChoices, targeted } from "./actors.mjs";
import { drawFrom } from "./draw-fields.mjs";
import { participantsOf } from "./participants.mjs";
import { PoolDialog } from "./pool-dialog.mjs";

export class ExchangeDialog extends PoolDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.conflict.exchange" } };

  /** @override */
  takesVehicle = true;

  /** @param {import("../ui/action-dialog.mjs").Subject} subject */
  constructor(subject) {
    super(subject);
    const foes = this.#foes();
    const foe = foes.find((actor) => targeted(MOONLIGHT).includes(actor)) ?? foes.at(0);
    this.values.foe = foe ? referenceTo(foe) : "";
  }

  #foes() {
    const conflict = this.chosen("conflict", CONFLICT);
    const all = conflict ? participantsOf(conflict) : [];
    const own = all.find(({ actor }) => actor.uuid === this.roller?.uuid);
    return all
      .filter(({ side, hasReserve, out }) => side !== own?.side && hasReserve && !out)
      .map(({ actor }) => actor);
  }

  /** @override */
  usualSkill() {
    return t("ml.conflict.usual_skill");
  }

  /** @override */
  purpose() {
    const [against, extra_damage] = [drawFrom(this.values, "against"), this.number("extra_damage")];
    return {
      action: { type: "ml.exchange", against, extra_damage },
      targets: [this.values.foe, this.values.conflict],
    };
  }

  /** @override */
  purposeFields() {
    const { foe, extra_damage } = this.values;
    return html`<div class="ep-row" data-key="exchange">
        ${!this.card && labelled(t("ml.conflict.opponent"), picker(named("foe"), foe, actorChoices(this.#foes())))}
        ${labelled(t("ml.conflict.extra"), numberBox(named("extra_damage"), extra_damage, FIELDS.TradeBlows.extra_damage, 0))}
      </div>`;
  }

  /** @override */
  foeView() {
    return this.foeFields(this.chosen("foe", MOONLIGHT), this.usualSkill());
  }
}
