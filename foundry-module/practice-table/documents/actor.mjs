// Models the Actor, Item and ActiveEffect documents.

import { CONST } from "../core/constants.mjs";
import { getProperty } from "../core/objects.mjs";
import {
  ArrayField,
  BooleanField,
  NumberField,
  ObjectField,
  SchemaField,
  StringField,
} from "../data/fields.mjs";
import { Document, idField, statsField } from "./document.mjs";
import { TokenDocument, drafts, prototypeTokenFields } from "./token.mjs";

function typedFields(img) {
  return {
    name: new StringField({ required: true, blank: false }),
    type: new StringField({ required: true, blank: false }),
    img: new StringField({ required: true, nullable: true, initial: img }),
    system: new ObjectField(),
    folder: idField(),
    sort: new NumberField({ required: true, nullable: false, integer: true, initial: 0 }),
    ownership: new ObjectField({ initial: { default: 0 } }),
    _stats: statsField(),
  };
}

export class Actor extends Document {
  static metadata = {
    name: "Actor",
    embedded: { Item: "items", ActiveEffect: "effects" },
    hasTypeData: true,
  };

  static defineSchema() {
    const prototypeToken = new SchemaField(prototypeTokenFields());
    return { ...super.defineSchema(), ...typedFields(CONST.DEFAULT_TOKEN), prototypeToken };
  }

  get isToken() {
    return this.parent !== null;
  }

  get token() {
    return this.parent;
  }

  get statuses() {
    return new Set(this.effects.filter((effect) => effect.active).flatMap((effect) => [...effect.statuses]));
  }

  get itemTypes() {
    return Object.fromEntries(
      Item.TYPES.map((type) => [type, this.items.filter((item) => item.type === type)]),
    );
  }

  getRollData() {
    return this.system;
  }

  getDependentTokens({ scenes = game.scenes?.contents ?? [], linked = false } = {}) {
    if (this.isToken) return [this.token];
    // A compendium's actor may have the id of one in the world.
    if (this.pack) return [];
    const depends = (token) => token.actorId === this.id && (token.actorLink || !linked);
    const tokensOf = (scene) => [...scene.tokens, ...drafts.filter(({ parent }) => parent === scene)];
    return [scenes].flat().flatMap(tokensOf).filter(depends);
  }

  getActiveTokens(linked = false, document = false) {
    const tokens = this.getDependentTokens({ linked }).filter((token) => token.object);
    return document ? tokens : tokens.map((token) => token.object);
  }

  async getTokenDocument(data = {}, context = {}) {
    const prototype = this.toObject().prototypeToken;
    return new TokenDocument(
      { ...prototype, name: prototype.name || this.name, actorId: this.id, ...data },
      context,
    );
  }

  async modifyTokenAttribute(attribute, value, isDelta = false, isBar = true) {
    const held = getProperty(this.system, attribute);
    const current = isBar ? held.value : held;
    const next = isDelta ? current + value : value;
    if (next === current) return this;
    const updates = isBar
      ? { [`system.${attribute}.value`]: Math.max(0, Math.min(next, held.max)) }
      : { [`system.${attribute}`]: next };
    const allowed = Hooks.call("modifyTokenAttribute", { attribute, value, isDelta, isBar }, updates, this);
    return allowed ? this.update(updates) : this;
  }

  async toggleStatusEffect(statusId, { active, overlay = false } = {}) {
    const status = Object.values(CONFIG.statusEffects).find(({ id }) => id === statusId);
    if (!status) throw new Error(`Invalid status ID "${statusId}" provided to Actor#toggleStatusEffect.`);
    const existing = this.effects.filter((effect) =>
      status._id ? effect.id === status._id : effect.statuses.size === 1 && effect.statuses.has(statusId),
    );
    if (existing.length) {
      if (active) return true;
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        existing.map(({ id }) => id),
      );
      return false;
    }
    if (active !== undefined && !active) return undefined;
    const { _id, name, img } = status;
    const flags = overlay ? { core: { overlay } } : {};
    const data = { _id, name: game.i18n.localize(name), img, statuses: [statusId], flags };
    return ActiveEffect.create(data, { parent: this, keepId: true });
  }

  async _preCreate(data, options, user) {
    if ((await super._preCreate(data, options, user)) === false) return false;
    const { name, texture } = this.prototypeToken;
    const src = texture.src === CONST.DEFAULT_TOKEN ? this.img : texture.src;
    this.updateSource({ prototypeToken: { name: name || this.name, texture: { src } } });
  }
}

export class Item extends Document {
  static metadata = { name: "Item", embedded: { ActiveEffect: "effects" }, hasTypeData: true };

  static defineSchema() {
    return { ...super.defineSchema(), ...typedFields("icons/svg/item-bag.svg") };
  }

  get actor() {
    return this.parent;
  }
}

/** Only what a status needs: an effect's changes and duration are not modelled. */
export class ActiveEffect extends Document {
  static metadata = { name: "ActiveEffect", embedded: {}, hasTypeData: false };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      name: new StringField({ required: true, blank: false }),
      img: new StringField({ required: true, nullable: true }),
      disabled: new BooleanField(),
      statuses: new ArrayField(new StringField({ required: true, blank: false })),
    };
  }

  get statuses() {
    return new Set(this._source.statuses);
  }

  get active() {
    return !this.disabled;
  }
}
