import { t } from "../../../core/i18n.mjs";
import { find } from "../../../documents/snapshots.mjs";
import { choicesOf } from "../../../ui/forms/controls.mjs";
import { FormDialog } from "../../../ui/forms/form-dialog.mjs";
import { targetsAgainst } from "../targets.mjs";

/** @import { Rows } from "../../../ui/forms/form-dialog.mjs" */

/** A live grenade goes off, and someone may first smother it or throw it back. */
export class DetonateDialog extends FormDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.blast.react.none" } };

  /**
   * A target of this user's own may be who is meant to react, or be left over from an attack.
   * @override
   * @param {Omit<Wire.Act, "type">} act
   */
  static mustAsk({ action, actors }) {
    const { reaction = "none" } = /** @type {Wire.Detonate} */ (action);
    const throwers = actors.flatMap((uuid) => find(uuid)?.actor ?? []);
    return reaction !== "none" && targetsAgainst(throwers).some(({ actor }) => actor?.isOwner);
  }

  /**
   * @override
   * @param {Wire.Detonate} action
   */
  static valuesOf({ weapon, lies = null, reaction = "none" }) {
    return { type: "ep.detonate", weapon, lies: JSON.stringify(lies), reaction, opened_with: reaction };
  }

  /**
   * @override
   * @returns {Rows}
   */
  usual() {
    // Only a throw that was aimed has a point to go to.
    const reactions = [
      "none",
      "smother",
      ...(this.values.opened_with === "throw_back" ? ["throw_back"] : []),
    ];
    const choices = choicesOf("blast.react", reactions);
    const thrower = find(this.actors[0]);
    const name = (thrower?.token ?? thrower?.actor)?.name ?? "";
    return [
      [{ name: "reaction", label: t("amend.reaction"), choices, abreast: true }],
      [
        this.values.reaction !== "none" &&
          this.subjectField(t("amend.who_reacts"), name, (actor) => actor.isOwner),
      ],
    ];
  }

  /** @override */
  action() {
    return { ...super.action(), weapon: this.values.weapon, lies: JSON.parse(this.values.lies) };
  }

  /** @override */
  build() {
    const built = super.build();
    return (
      built &&
      (this.values.reaction === "throw_back" ? built : { ...built, point: JSON.parse(this.values.lies) })
    );
  }

  /** @override */
  get verb() {
    return t(this.values.reaction === "none" ? "blast.react.none" : "dialog.roll");
  }
}
