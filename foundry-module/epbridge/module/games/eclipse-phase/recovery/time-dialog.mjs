import { CHOICES, TIME_UNITS } from "../../../../game-data/eclipse-phase.mjs";
import { Refusal, say, t } from "../../../core/i18n.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ActionDialog, LONG_DIALOG } from "../../../ui/forms/action-dialog.mjs";
import { candidateFields } from "../../../ui/forms/actor-fields.mjs";
import { choicesOf } from "../../../ui/forms/controls.mjs";
import { choice, number, row, tick, ticks } from "../../../ui/forms/fields.mjs";
import { asCandidates, membersOf } from "../../../ui/forms/members.mjs";
import { withinBounds } from "../../../ui/forms/numbers.mjs";
import { isCharacter, stored } from "../models/character.mjs";

const UNITS = /** @type {Record<string, number>} */ (TIME_UNITS);

/** Letting time pass. The action counts seconds, and the user types a number of some larger unit. */
export class TimeDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { ...LONG_DIALOG, window: { title: "EPBRIDGE.clock.title" } };

  /** @param {import("../../../ui/forms/action-dialog.mjs").Opening} opening */
  constructor(opening) {
    super(opening);
    const { seconds } = this.values;
    const unit = Object.keys(UNITS).findLast((name) => seconds % UNITS[name] === 0) ?? "minutes";
    Object.assign(this.values, { unit, count: seconds / UNITS[unit] });
  }

  /** @override */
  fields() {
    const surroundings = choicesOf("clock.surroundings", CHOICES.PassTime.surroundings);
    return [
      candidateFields(this),
      row(
        number("count", t("clock.how_long"), { min: 0, step: "any", local: true }),
        choice("unit", t("clock.unit.label"), choicesOf("clock.unit", Object.keys(UNITS)), { local: true }),
        choice("surroundings", t("clock.surroundings.label"), surroundings),
      ),
      ticks(tick("flat", t("clock.flat"))),
    ];
  }

  /** @override */
  action() {
    const [count, unit, field] = [this.values.count ?? 0, UNITS[this.values.unit], t("clock.how_long")];
    // The limit is not the box's own, since it depends on the unit, which may be chosen after the number is typed.
    withinBounds(count, field, { max: Math.floor(FIELDS.PassTime.seconds.max / unit) });
    const seconds = Math.round(count * unit);
    if (seconds < FIELDS.PassTime.seconds.min) throw new Refusal(say("number.no_time", { field }));
    return { ...super.action(), seconds };
  }

  /** @override */
  get verb() {
    return t("clock.go");
  }
}

/** Offers the party, and every other character, on any map or in the sidebar, whom time would change. */
export function openTime() {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.filter(({ actorLink }) => !actorLink));
  const members = membersOf(isCharacter, tokens).filter(
    ({ actor }) => actor.hasPlayerOwner || stored(actor).derived.waits,
  );
  // An unlinked NPC of the sidebar starts unticked: tokens placed later would be copied from it.
  const candidates = asCandidates(
    members,
    (actor) => actor.hasPlayerOwner || actor.isToken || actor.prototypeToken.actorLink,
  );
  return TimeDialog.open({ action: { type: "ep.pass_time", seconds: UNITS.days }, candidates });
}
