// Models the Token document, and the actor that an unlinked token builds from its base actor and its own
// changes.

import { sizeOf } from "../canvas/grid.mjs";
import { CONST } from "../core/constants.mjs";
import { getProperty } from "../core/objects.mjs";
import { applyChanges } from "../data/changes.mjs";
import { BooleanField, NumberField, ObjectField, SchemaField, StringField } from "../data/fields.mjs";
import { Document, idField } from "./document.mjs";
import { DEFAULT_LEVEL, HAS_LEVELS } from "./level.mjs";
import { LOAD, NESTED } from "./registry.mjs";

/**
 * @param {number} initial
 * @param {object} [options]
 * @returns {NumberField} One that always holds a number.
 */
export function numberField(initial, options) {
  return new NumberField({ required: true, nullable: false, initial, ...options });
}

/** @returns {object} The fields that a token shares with its actor's prototype. */
export function prototypeTokenFields() {
  const bar = (initial) =>
    new SchemaField({ attribute: new StringField({ required: true, nullable: true, initial }) });
  const displayMode = () => numberField(0, { choices: Object.values(CONST.TOKEN_DISPLAY_MODES) });
  return {
    name: new StringField({ required: true }),
    actorLink: new BooleanField(),
    appendNumber: new BooleanField(),
    lockRotation: new BooleanField(),
    rotation: numberField(0),
    width: numberField(1, { positive: true }),
    height: numberField(1, { positive: true }),
    texture: new SchemaField({ src: new StringField({ nullable: true, initial: CONST.DEFAULT_TOKEN }) }),
    disposition: numberField(-1, { choices: Object.values(CONST.TOKEN_DISPOSITIONS) }),
    displayName: displayMode(),
    displayBars: displayMode(),
    bar1: bar(() => game.system.primaryTokenAttribute ?? null),
    bar2: bar(() => game.system.secondaryTokenAttribute ?? null),
    sight: new SchemaField({ enabled: new BooleanField() }),
    flags: new ObjectField(),
  };
}

function applyDelta(base, { _id, items = [], effects = [], ...overrides }) {
  const overlay = (inherited, own) => {
    const byId = new Map([...inherited, ...own].map((each) => [each._id, each]));
    return [...byId.values()].filter((each) => !each._tombstone);
  };
  const set = Object.fromEntries(Object.entries(overrides).filter(([, value]) => value !== null));
  return {
    ...applyChanges(base, set),
    items: overlay(base.items, items),
    effects: overlay(base.effects, effects),
  };
}

/** Each unlinked token's actor, with the base source and the delta that it was made from. */
const synthetics = new WeakMap();

function syntheticActor(token, base) {
  const { delta } = token._source;
  const last = synthetics.get(token);
  if (last?.base === base._source && last.delta === delta) return last.actor;
  const actor =
    last?.actor ?? new CONFIG.Actor.documentClass(applyDelta(base._source, delta), { parent: token });
  synthetics.set(token, { actor, base: base._source, delta });
  if (last && (last.base !== base._source || JSON.stringify(last.delta) !== JSON.stringify(delta))) {
    actor[LOAD](applyDelta(base._source, delta));
    actor.prepareData();
  }
  return actor;
}

/** Where each token on the map is drawn. Foundry animates the document's own fields, frame by frame. */
const drawnAt = new WeakMap();

function animate(token) {
  const destination = () => ({ x: token._source.x, y: token._source.y, elevation: token._source.elevation });
  if (!drawnAt.has(token) || token.parent !== canvas.scene) return void drawnAt.set(token, destination());
  Object.assign(token, drawnAt.get(token));
  requestAnimationFrame(() => Object.assign(token, Object.assign(drawnAt.get(token), destination())));
}

/**
 * Tokens that were built for a scene but not stored in it. Foundry lists them among an actor's dependent
 * tokens until they are garbage-collected.
 */
export const drafts = [];

export class TokenDocument extends Document {
  static metadata = { name: "Token", embedded: {}, hasTypeData: false };

  constructor(data, context = {}) {
    super(data, context);
    if (context.parent && !context[NESTED]) drafts.push(this);
  }

  static defineSchema() {
    return {
      ...super.defineSchema(),
      ...prototypeTokenFields(),
      actorId: idField(),
      delta: new ObjectField(),
      x: numberField(0, { integer: true }),
      y: numberField(0, { integer: true }),
      elevation: numberField(0),
      hidden: new BooleanField(),
      ...(HAS_LEVELS && { level: Object.assign(idField(), { initial: DEFAULT_LEVEL }) }),
    };
  }

  static async createCombatants(tokens, { combat = game.combat } = {}) {
    combat ??= await CONFIG.Combat.documentClass.create({ scene: canvas.scene.id, active: true });
    const entries = tokens
      .filter((token) => !combat.getCombatantsByToken(token).length)
      .map(({ id, parent, actorId, hidden }) => ({ tokenId: id, sceneId: parent.id, actorId, hidden }));
    return combat.createEmbeddedDocuments("Combatant", entries);
  }

  static async deleteCombatants(tokens, { combat = game.combat } = {}) {
    const ids = tokens.flatMap((token) => combat?.getCombatantsByToken(token) ?? []).map(({ id }) => id);
    return combat?.deleteEmbeddedDocuments("Combatant", ids) ?? [];
  }

  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }

  get actor() {
    const base = this.baseActor;
    return base && !this.actorLink ? syntheticActor(this, base) : base;
  }

  get isLinked() {
    return this.actorLink;
  }

  get object() {
    const drawn = canvas.tokens.get(this.id);
    return drawn?.document === this ? drawn : null;
  }

  get combatant() {
    return game.combat?.getCombatantsByToken(this)[0] ?? null;
  }

  get inCombat() {
    return this.combatant !== null;
  }

  prepareDerivedData() {
    animate(this);
    // Rebuild the actor now, so that code that already holds it sees the token's new changes.
    if (synthetics.has(this) && this.baseActor) syntheticActor(this, this.baseActor);
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE;
  }

  getSize({ width = this.width, height = this.height } = {}) {
    return sizeOf(this.parent.grid, { width, height });
  }

  getCenterPoint({ x = this.x, y = this.y, elevation = this.elevation, ...cells } = {}) {
    const { width, height } = this.getSize(cells);
    return { x: x + width / 2, y: y + height / 2, elevation };
  }

  getBarAttribute(barName, { alternative } = {}) {
    const attribute = alternative || this[barName].attribute;
    const system = this.actor?.system;
    const held = attribute && system ? getProperty(system, attribute) : null;
    // Without a data model there is no schema to ask, and anything stored can be edited.
    const editable = (path) => !system.schema || system.schema.getField(path) instanceof NumberField;
    if (typeof held === "number")
      return { type: "value", attribute, value: held, editable: editable(attribute) };
    if (!held || typeof held !== "object" || !("value" in held && "max" in held)) return null;
    const [value, max] = [held.value, held.max].map((figure) => parseInt(figure || 0));
    return { type: "bar", attribute, value, max, editable: editable(`${attribute}.value`) };
  }

  get isSecret() {
    return (
      this.disposition === CONST.TOKEN_DISPOSITIONS.SECRET && !this.testUserPermission(game.user, "OBSERVER")
    );
  }

  /** A token turns to face the way it moves. Unturned, it faces down the screen. */
  async _preUpdate(changes, options, user) {
    const [dx, dy] = ["x", "y"].map((axis) => (changes[axis] ?? this._source[axis]) - this._source[axis]);
    if (dx || dy) changes.rotation ??= ((Math.atan2(dy, dx) * 180) / Math.PI + 270) % 360;
    return super._preUpdate(changes, options, user);
  }

  _onDelete(options, userId) {
    super._onDelete(options, userId);
    if (userId !== game.user.id) return;
    for (const combat of game.combats) TokenDocument.deleteCombatants([this], { combat });
  }
}
