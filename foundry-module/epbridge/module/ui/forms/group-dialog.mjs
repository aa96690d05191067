// A dialog for the GM that acts on whoever is ticked: the party, the map's tokens, or any actor of the list.

import { say, t } from "../../core/i18n.mjs";
import { html } from "../../core/markup.mjs";
import { named, tickBox } from "./controls.mjs";
import { FormDialog } from "./form-dialog.mjs";

/** @import { Member } from "./members.mjs" */

export class GroupDialog extends FormDialog {
  /** @type {Member[]} */
  #first = [];
  /** @type {Member[]} */
  #others = [];

  /**
   * @param {Member[]} members
   * @param {(member: Member) => boolean} isTicked
   */
  offer(members, isTicked) {
    const inView = (/** @type {Member} */ member) => isTicked(member) || member.actor.hasPlayerOwner;
    this.#first = members.filter(inView);
    this.#others = members.filter((member) => !inView(member));
    for (const { uuid } of members.filter(isTicked)) this.values[uuid] = "on";
    return this.render({ force: true });
  }

  /** @override */
  subjectView() {
    if (this.#first.length + this.#others.length === 0) return super.subjectView();
    const box = (/** @type {Member} */ { uuid, name }) => tickBox(named(uuid), this.values[uuid], name);
    return html`<fieldset class="ep-members"><legend>${t("deed.who")}</legend>${this.#first.map(box)}
      ${this.#others.length > 0 && html`<details><summary>${t("deed.others")}</summary><div class="ep-ticks">${this.#others.map(box)}</div></details>`}
    </fieldset>`;
  }

  get #ticked() {
    return [...this.#first, ...this.#others].map(({ uuid }) => uuid).filter((uuid) => this.values[uuid]);
  }

  /**
   * @override
   * @returns {import("../../core/markup.mjs").Piece}
   */
  hint() {
    return this.actors.length + this.#ticked.length === 0 && t("deed.nobody");
  }

  /** @override */
  get lacking() {
    return say("deed.nobody");
  }

  /**
   * @override
   * @returns {ReturnType<FormDialog["build"]>}
   */
  build() {
    const [built, actors] = [super.build(), [...this.actors, ...this.#ticked]];
    return built && actors.length > 0 ? { ...built, actors } : null;
  }
}
