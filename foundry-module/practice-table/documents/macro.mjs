// Models the Macro document. Only script macros can be run.

import { t } from "../core/i18n.mjs";
import { setup } from "../core/setup.mjs";
import { NotModelled } from "../core/strict.mjs";
import { ObjectField, StringField } from "../data/fields.mjs";
import { Document, idField } from "./document.mjs";

const AsyncFunction = (async () => {}).constructor;

export class Macro extends Document {
  static metadata = { name: "Macro", embedded: {}, hasTypeData: false };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      name: new StringField({ required: true, blank: false }),
      type: new StringField({ required: true, initial: "chat", choices: ["chat", "script"] }),
      author: Object.assign(idField(), { initial: setup.user }),
      img: new StringField({ required: true, nullable: true, initial: "icons/svg/dice-target.svg" }),
      scope: new StringField({ required: true, initial: "global", choices: ["global", "actors", "actor"] }),
      command: new StringField({ required: true }),
      ownership: new ObjectField({ initial: { default: 0 } }),
    };
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }

  get isAuthor() {
    return this._source.author === game.user.id;
  }

  /** Every client holds every macro, so finding one in `game.macros` does not mean it will run. */
  get canExecute() {
    return this.visible && (this.type !== "script" || game.user.can("MACRO_SCRIPT"));
  }

  async execute(scope = {}) {
    if (!this.canExecute) return void ui.notifications.warn(t("Hotbar.Forbidden"));
    if (this.type !== "script") throw new NotModelled("running chat macros");
    const speaker = ChatMessage.getSpeaker(scope);
    const token = canvas.tokens.get(speaker.token) ?? null;
    const actor = token?.actor ?? game.actors.get(speaker.actor) ?? null;
    const variables = { speaker, actor, token, character: game.user.character, scope, ...scope };
    try {
      // The block lets a script declare its own `actor` or `token`.
      const script = new AsyncFunction(...Object.keys(variables), `{${this.command}\n}`);
      return await script.apply(this, Object.values(variables));
    } catch (error) {
      console.error(error);
      ui.notifications.error(t("Hotbar.Failed"));
    }
  }
}
