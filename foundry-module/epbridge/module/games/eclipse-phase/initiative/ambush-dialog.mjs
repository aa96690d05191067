import { say, t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { ActionDialog } from "../../../ui/forms/action-dialog.mjs";
import { labelled, named, numberBox, tickBox } from "../../../ui/forms/controls.mjs";
import { uuidOf } from "./progress.mjs";

export class AmbushDialog extends ActionDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ambush.title" } };

  /** @type {{uuid: string, name: string}[]} */
  #fighters = [];

  /**
   * Hidden and selected tokens start out ticked, as the likeliest ambushers.
   * @param {Combat.Implementation} combat
   */
  static open(combat) {
    const combatants = combat.turns.filter(uuidOf);
    const hidden = combatants.filter((each) => each.hidden || each.token?.hidden);
    const lurking = hidden.length > 0 ? hidden : combatants.filter(({ token }) => token?.object?.controlled);
    const values = Object.fromEntries(lurking.map((each) => [String(uuidOf(each)), "on"]));
    const dialog = new this({ actors: [], values });
    dialog.#fighters = combatants.map((each) => ({ uuid: String(uuidOf(each)), name: String(each.name) }));
    return dialog.render({ force: true });
  }

  /**
   * @override
   * @param {Required<Wire.Ambush>} action
   */
  static valuesOf({ watchful, modifier }) {
    return { watchful: watchful ? "on" : "", modifier: String(modifier || "") };
  }

  /** @override */
  build() {
    /** @type {Wire.Ambush} */
    const action = {
      type: "ep.ambush",
      watchful: Boolean(this.values.watchful),
      modifier: this.number("modifier"),
    };
    if (this.card) return { action };
    const uuids = this.#fighters.map(({ uuid }) => uuid);
    const actors = uuids.filter((uuid) => this.values[uuid]);
    return actors.length > 0 ? { action, actors, targets: uuids.filter((uuid) => !this.values[uuid]) } : null;
  }

  /** @override */
  get lacking() {
    return say("form.no_ambusher");
  }

  /** @override */
  fields() {
    const { values } = this;
    const ticks = this.#fighters.map(({ uuid, name }) => tickBox(named(uuid), values[uuid], name));
    return html`${
      !this.card &&
      html`<p class="ep-hint">${t("ambush.choose")}</p>
          <fieldset><legend>${t("ambush.ambushers")}</legend>${ticks}</fieldset>`
    }
      ${tickBox(named("watchful"), values.watchful, t("ambush.watchful"))}
      ${labelled(t("ambush.modifier"), numberBox(named("modifier"), values.modifier, FIELDS.Modifier.value, 0))}`;
  }
}
