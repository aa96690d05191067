import { CHOICES } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { actorHeading } from "../../../ui/forms/actor-fields.mjs";
import { choicesOf } from "../../../ui/forms/controls.mjs";
import { choice, number, radios, row } from "../../../ui/forms/fields.mjs";

/** A fall or a collision. */
export class ImpactDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.hud.impact" } };

  /** @override */
  fields() {
    const [{ type, pace }, { speed, durability }] = [this.values, FIELDS.Collide];
    /** @type {import("../../../ui/forms/controls.mjs").Choice[]} */
    const types = [
      ["ep.fall", t("hazard.fall")],
      ["ep.collision", t("hazard.collision")],
    ];
    const height = { ...FIELDS.Fall.metres, required: true, first: true, placeholder: "" };
    return [
      actorHeading(this),
      !this.card && radios("type", t("hud.impact"), types, { bare: true }),
      type === "ep.fall"
        ? row(number("metres", t("hazard.height"), height))
        : row(
            choice("pace", t("hazard.pace.label"), choicesOf("hazard.pace", CHOICES.Collide.pace)),
            pace === "chase" && number("speed", t("hazard.speed"), speed),
            number("durability", t("hazard.mass"), { ...durability, placeholder: t("hazard.own") }),
          ),
    ];
  }

  /** @override */
  get verb() {
    return t("damage.roll_and_apply");
  }
}
