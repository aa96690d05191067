// Models the ChatMessage document: who may see it, and how it is drawn.

import { TextEditor } from "../applications/text-editor.mjs";
import { cleanHTML, h } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { applyMode } from "../core/modes.mjs";
import { setup } from "../core/setup.mjs";
import { NotModelled } from "../core/strict.mjs";
import { Roll } from "../data/dice.mjs";
import { ArrayField, BooleanField, DataField, HTMLField, SchemaField, StringField } from "../data/fields.mjs";
import { iconButton } from "../screen/icons.mjs";
import { Document, idField } from "./document.mjs";
import { numberField } from "./token.mjs";

/** Rolls are stored as JSON text. */
class RollField extends DataField {
  _cleanType(value) {
    return typeof value === "string" ? value : JSON.stringify(value);
  }

  _validateType(value) {
    return Roll.fromJSON(value)._evaluated ? undefined : "a roll added to a message must be evaluated";
  }
}

async function rollInline(content) {
  for (const [match, formula] of content.matchAll(/\[\[(?!\/)(.+?)]]/g)) {
    try {
      const { total } = await new Roll(formula).evaluate();
      content = content.replace(match, `<a class="inline-roll inline-result">${total}</a>`);
    } catch (error) {
      // Foundry leaves what it cannot parse as it was typed.
      if (!(error instanceof NotModelled)) throw error;
    }
  }
  return content;
}

function markup(selector, html) {
  return Object.assign(h(selector), { innerHTML: cleanHTML(html) });
}

export class ChatMessage extends Document {
  static metadata = { name: "ChatMessage", embedded: {}, hasTypeData: false };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      type: new StringField({ required: true, initial: "base", choices: ["base"] }),
      style: numberField(0, { choices: Object.values(CONST.CHAT_MESSAGE_STYLES) }),
      author: Object.assign(idField(), { initial: setup.user }),
      timestamp: numberField(Date.now),
      flavor: new HTMLField(),
      content: new HTMLField(),
      speaker: new SchemaField({
        scene: idField(),
        actor: idField(),
        token: idField(),
        alias: new StringField(),
      }),
      whisper: new ArrayField(idField()),
      blind: new BooleanField(),
      rolls: new ArrayField(new RollField()),
      sound: new StringField({ required: true, nullable: true }),
    };
  }

  static [setup.generation >= 14 ? "applyMode" : "applyRollMode"] = applyMode;

  static getWhisperRecipients(name) {
    const wanted = name.toUpperCase();
    return game.users.filter((user) => (wanted === "GM" ? user.isGM : user.name.toUpperCase() === wanted));
  }

  /** As in Foundry, what is not given falls back on the caller's selected token, character and name. */
  static getSpeaker({ actor, token, alias } = {}) {
    token ??= actor ? (actor.token ?? actor.getActiveTokens()[0]) : canvas.tokens.controlled[0];
    if (token && "document" in token) token = token.document;
    actor ??= token ? token.actor : game.user.character;
    return {
      scene: (token?.parent ?? canvas.scene)?.id ?? null,
      token: token?.id ?? null,
      actor: actor?.id ?? null,
      alias: alias ?? (token ?? actor ?? game.user).name,
    };
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }

  get alias() {
    return this.speaker.alias || (game.actors.get(this.speaker.actor) ?? this.author)?.name || "";
  }

  get isAuthor() {
    return this._source.author === game.user.id;
  }

  get rolls() {
    return this._source.rolls.map((json) => Roll.fromJSON(json));
  }

  get isRoll() {
    return this._source.rolls.length > 0;
  }

  get visible() {
    return this.isRoll || this.isContentVisible;
  }

  get isContentVisible() {
    if (!this.whisper.length || this.whisper.includes(game.user.id)) return true;
    return this.isAuthor && !(this.blind && this.isRoll);
  }

  getUserLevel(user = game.user) {
    return CONST.DOCUMENT_OWNERSHIP_LEVELS[user.id === this._source.author ? "OWNER" : "NONE"];
  }

  async _preCreate(data, options, user) {
    if ((await super._preCreate(data, options, user)) === false) return false;
    this.updateSource({ content: await rollInline(this.content) });
    if (this.isRoll && !("sound" in data)) this.updateSource({ sound: CONFIG.sounds.dice });
    const mode = setup.generation >= 14 ? options.messageMode : this.isRoll && options.rollMode;
    if (mode) this.updateSource(applyMode({}, mode));
  }

  async renderHTML() {
    const shown = this.isContentVisible;
    const content = markup("div.message-content", shown ? await TextEditor.enrichHTML(this.content) : "");
    if (this.isRoll && !content.childElementCount) {
      content.innerHTML = (
        await Promise.all(this.rolls.map((roll) => roll.render({ isPrivate: !shown })))
      ).join("");
    }
    const classes = [this.whisper.length && "whisper", this.blind && "blind"].filter(Boolean).join(" ");
    const attributes = { class: classes, "data-message-id": this.id };
    const element = h("li.chat-message.message.flexcol", attributes, header(this, shown), content);
    Hooks.callAll("renderChatMessageHTML", this, element, { message: this.toObject(), author: this.author });
    return element;
  }
}

function header(message, shown) {
  const author = message.author?.name ?? "";
  const names = message.whisper.map((id) => game.users.get(id)?.name).join(", ");
  const time = new Date(message.timestamp).toLocaleTimeString(game.i18n.lang, { timeStyle: "short" });
  const remove = game.user.isGM && iconButton("trash", t("Chat.Delete"), { onclick: () => message.delete() });
  return h(
    "header.message-header",
    {},
    h("h4.message-sender", {}, shown ? message.alias : author),
    h("span.message-metadata", {}, h("time.message-timestamp", {}, time), remove),
    shown && names && h("span.whisper-to", {}, t("Chat.To", { names })),
    shown && message.flavor && markup("span.flavor-text", message.flavor),
    !shown && h("span.flavor-text", {}, t("Chat.Private", { user: author })),
  );
}
