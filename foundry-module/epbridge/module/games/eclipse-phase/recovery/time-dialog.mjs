import { Refusal, say, t } from "../../../core/i18n.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { choicesOf } from "../../../ui/forms/controls.mjs";
import { GroupDialog } from "../../../ui/forms/group-dialog.mjs";
import { membersOf } from "../../../ui/forms/members.mjs";
import { unambiguous } from "../../../ui/forms/numbers.mjs";
import { isCharacter, stored } from "../models/character.mjs";

/** @import { Rows } from "../../../ui/forms/form-dialog.mjs" */

/** @type {Record<string, number>} */
const UNITS = { minutes: 60, hours: 3600, days: 86400, weeks: 7 * 86400, months: 30 * 86400 };

export class TimeDialog extends GroupDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.clock.title" } };

  /** For the party, and everyone else on any map or in the list whom time would change. */
  static open() {
    const tokens = game.scenes.contents.flatMap((scene) =>
      scene.tokens.filter(({ actorLink }) => !actorLink),
    );
    const members = membersOf(isCharacter, tokens).filter(
      ({ actor }) => actor.hasPlayerOwner || stored(actor).derived.waits,
    );
    const dialog = new this({
      actors: [],
      values: this.valuesOf({ type: "ep.pass_time", seconds: UNITS.days }),
    });
    // An NPC of the list may be the pattern of tokens yet to be placed.
    return dialog.offer(
      members,
      ({ actor }) => actor.hasPlayerOwner || actor.isToken || actor.prototypeToken.actorLink,
    );
  }

  /**
   * @override
   * @param {Wire.PassTime} action
   */
  static valuesOf(action) {
    const unit = Object.keys(UNITS).findLast((name) => action.seconds % UNITS[name] === 0) ?? "minutes";
    return { ...super.valuesOf(action), unit, count: unambiguous(action.seconds / UNITS[unit]) };
  }

  /**
   * @override
   * @returns {Rows}
   */
  usual() {
    const most = Math.floor(FIELDS.PassTime.seconds.max / UNITS[this.values.unit]);
    return [
      [
        { name: "count", label: t("clock.how_long"), bounds: { min: 0, max: most, step: "any" } },
        { name: "unit", label: t("clock.unit.label"), choices: choicesOf("clock.unit", Object.keys(UNITS)) },
        {
          name: "surroundings",
          label: t("clock.surroundings.label"),
          choices: choicesOf("clock.surroundings", ["normal", "poor", "harsh"]),
        },
      ],
      [{ name: "flat", label: t("clock.flat") }],
    ];
  }

  /** @override */
  action() {
    const { count = 0, unit, ...action } = super.action();
    return { ...action, seconds: Math.round(count * UNITS[unit]) };
  }

  /** @override */
  build() {
    if (this.action().seconds < FIELDS.PassTime.seconds.min)
      throw new Refusal(say("number.no_time", { field: t("clock.how_long") }));
    return super.build();
  }

  /** @override */
  get verb() {
    return t("clock.go");
  }
}
