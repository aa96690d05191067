// Models the Combat and Combatant documents: turn order, rounds and initiative.

import { DialogV2 } from "../applications/dialog.mjs";
import { t } from "../core/i18n.mjs";
import { MODES, applyMode } from "../core/modes.mjs";
import { randomID } from "../core/objects.mjs";
import { applyChanges } from "../data/changes.mjs";
import { BooleanField, NumberField, StringField } from "../data/fields.mjs";
import { Document, idField } from "./document.mjs";
import { CHILDREN_CHANGED, DocumentCollection, SENDING } from "./registry.mjs";
import { numberField } from "./token.mjs";

/** Each combat's combatants as they were when it last sorted them. */
const sorted = new WeakMap();

function combatantsAfter(combat, action, data) {
  const { combatants } = combat.toObject();
  if (action === "delete") return combatants.filter(({ _id }) => !data.includes(_id));
  if (action === "update")
    return combatants.map((each) => applyChanges(each, data.find(({ _id }) => _id === each._id) ?? {}));
  // Give new combatants their ids now, since ids break ties in the order.
  for (const source of data) source._id ??= randomID();
  return [...combatants, ...data];
}

/**
 * The turn index after a write to the combatants. The same combatant keeps the turn, or if they are removed,
 * the nearest who remains.
 */
function turnAfter(combat, action, data) {
  const { turns, turn } = combat;
  const future = new combat.constructor({
    ...combat.toObject(),
    combatants: combatantsAfter(combat, action, data),
  });
  const heirs = [...turns.slice(turn), ...turns.slice(0, turn).reverse()];
  const heir = heirs.find(({ id }) => future.combatants.has(id));
  return heir && future.turns.findIndex(({ id }) => id === heir.id);
}

export class Combatant extends Document {
  static metadata = { name: "Combatant", embedded: {}, hasTypeData: false };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      actorId: idField(),
      tokenId: idField(),
      sceneId: idField(),
      name: new StringField(),
      img: new StringField(),
      initiative: new NumberField({ required: true }),
      hidden: new BooleanField(),
      defeated: new BooleanField(),
    };
  }

  static [SENDING](action, combat, data, options) {
    if (combat.combatant) options.combatTurn ??= turnAfter(combat, action, data);
  }

  get combat() {
    return this.parent;
  }

  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }

  get actor() {
    return this.token ? this.token.actor : (game.actors.get(this.actorId) ?? null);
  }

  get name() {
    return this._source.name || (this.token ?? this.actor)?.name || t("Combat.Unknown");
  }

  get img() {
    return this._source.img || this.token?.texture.src || this.actor?.img || CONST.DEFAULT_TOKEN;
  }

  get isNPC() {
    return !this.hasPlayerOwner;
  }

  get isDefeated() {
    return this.defeated || Boolean(this.actor?.statuses.has(CONFIG.specialStatusEffects.DEFEATED));
  }

  get visible() {
    return !this.hidden || this.isOwner;
  }

  getUserLevel(user) {
    return this.actor?.getUserLevel(user) ?? CONST.DOCUMENT_OWNERSHIP_LEVELS.NONE;
  }

  getInitiativeRoll(formula) {
    formula ||= CONFIG.Combat.initiative.formula || game.system.initiative;
    return new Roll(String(formula), this.actor?.getRollData() ?? {});
  }
}

function stateOf({ round, turn, combatant }) {
  return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
}

async function step(combat, hook, data, direction) {
  const rounds = Math.max(1, data.round) - Math.max(1, combat.round);
  const options = { direction, worldTime: { delta: rounds * CONFIG.time.roundTime } };
  Hooks.callAll(hook, combat, data, options);
  await combat.update(data, options);
  return combat;
}

async function runTurnEvents(combat, prior, current) {
  const forward = current.round > prior.round || (current.round === prior.round && current.turn > prior.turn);
  if (!forward) return;
  const [ending, starting] = [prior, current].map(({ combatantId }) => combat.combatants.get(combatantId));
  if (ending) await combat._onEndTurn(ending, { round: prior.round, turn: prior.turn, skipped: false });
  if (current.round > prior.round) {
    if (prior.round > 0) await combat._onEndRound({ round: prior.round, skipped: false });
    await combat._onStartRound({ round: current.round, skipped: false });
  }
  if (starting)
    await combat._onStartTurn(starting, { round: current.round, turn: current.turn, skipped: false });
}

function turnChanged({ started, previous, current }, { turnEvents }) {
  return (
    started && turnEvents !== false && Object.keys(current).some((key) => current[key] !== previous[key])
  );
}

export class Combat extends Document {
  static metadata = { name: "Combat", embedded: { Combatant: "combatants" }, hasTypeData: false };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      scene: idField(),
      active: new BooleanField(),
      round: numberField(0, { integer: true, min: 0 }),
      turn: new NumberField({ required: true, integer: true, min: 0 }),
    };
  }

  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }

  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  get started() {
    return this.round > 0;
  }

  setupTurns() {
    sorted.set(this, JSON.stringify(this._source.combatants));
    // As in Foundry, the comparison is passed unbound, so an override cannot use `this`.
    return (this.turns = this.combatants.contents.sort(this._sortCombatants));
  }

  /** A change to the combat's own flags, or to an actor, does not sort the combatants again. */
  prepareDerivedData() {
    if (sorted.get(this) !== JSON.stringify(this._source.combatants)) this.setupTurns();
    if (this.turn !== null) this.turn = Math.max(0, Math.min(this.turn, this.turns.length - 1));
    this.previous = "current" in this ? this.current : stateOf(this);
    this.current = stateOf(this);
  }

  _sortCombatants(a, b) {
    return (b.initiative ?? -Infinity) - (a.initiative ?? -Infinity) || (a.id < b.id ? -1 : 1);
  }

  getCombatantsByToken(token) {
    return this.combatants.filter(
      ({ tokenId }) => tokenId === (typeof token === "string" ? token : token.id),
    );
  }

  getCombatantsByActor(actor) {
    if (typeof actor !== "string" && actor.isToken) return this.getCombatantsByToken(actor.token);
    return this.combatants.filter(
      ({ actorId }) => actorId === (typeof actor === "string" ? actor : actor.id),
    );
  }

  async startCombat() {
    const data = { round: 1, turn: 0 };
    Hooks.callAll("combatStart", this, data);
    await this.update(data);
    return this;
  }

  async nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    if (!this.started || turn >= this.turns.length) return this.nextRound();
    return step(this, "combatTurn", { round: this.round, turn }, 1);
  }

  async previousTurn() {
    if (!this.turn) return this.previousRound();
    return step(this, "combatTurn", { round: this.round, turn: this.turn - 1 }, -1);
  }

  async nextRound() {
    return step(this, "combatRound", { round: this.round + 1, turn: this.turns.length ? 0 : null }, 1);
  }

  async previousRound() {
    if (!this.started) return this;
    const turn = this.round > 1 && this.turns.length ? this.turns.length - 1 : null;
    return step(this, "combatRound", { round: this.round - 1, turn }, -1);
  }

  async endCombat() {
    const content = `<p>${t("Combat.EndQuestion")}</p>`;
    if (await DialogV2.confirm({ window: { title: "TABLE.Combat.End" }, content })) await this.delete();
    return this;
  }

  async setInitiative(id, initiative) {
    await this.combatants.get(id, { strict: true }).update({ initiative });
  }

  async resetAll() {
    await this.updateEmbeddedDocuments(
      "Combatant",
      this.combatants.map(({ id }) => ({ _id: id, initiative: null })),
    );
    return this;
  }

  async rollInitiative(ids, { formula, updateTurn = true, messageOptions = {} } = {}) {
    const [updates, messages] = [[], []];
    for (const combatant of [ids].flat().map((id) => this.combatants.get(id))) {
      if (!combatant?.isOwner) continue;
      const roll = await combatant.getInitiativeRoll(formula).evaluate();
      updates.push({ _id: combatant.id, initiative: roll.total });
      const message = { speaker: { alias: combatant.name }, flavor: t("Combat.Initiative"), rolls: [roll] };
      messages.push(applyMode({ ...message, ...messageOptions }, combatant.hidden ? MODES.gm : undefined));
    }
    const options = { turnEvents: false, ...(!updateTurn && { combatTurn: this.turn }) };
    await this.updateEmbeddedDocuments("Combatant", updates, options);
    await ChatMessage.createDocuments(messages);
    return this;
  }

  async rollAll(options) {
    const waiting = this.combatants.filter((each) => each.isOwner && each.initiative === null);
    return this.rollInitiative(
      waiting.map(({ id }) => id),
      options,
    );
  }

  async rollNPC(options) {
    const waiting = this.combatants.filter((each) => each.isOwner && each.isNPC && each.initiative === null);
    return this.rollInitiative(
      waiting.map(({ id }) => id),
      options,
    );
  }

  _onUpdate(changed, options, userId) {
    super._onUpdate(changed, options, userId);
    if (!turnChanged(this, options)) return;
    if (game.user.isActiveGM) runTurnEvents(this, this.previous, this.current);
    Hooks.callAll("combatTurnChange", this, this.previous, this.current);
  }

  [CHILDREN_CHANGED](options) {
    if (turnChanged(this, options)) Hooks.callAll("combatTurnChange", this, this.previous, this.current);
  }

  async _onEndTurn(_combatant, _context) {}

  async _onEndRound(_context) {}

  async _onStartRound(_context) {}

  async _onStartTurn(_combatant, _context) {}
}

export class Combats extends DocumentCollection {
  /** The encounter on the scene that this client is looking at. */
  get viewed() {
    const here = this.filter(({ scene }) => scene === null || scene === canvas.scene);
    return here.find(({ active }) => active) ?? here[0] ?? null;
  }

  get active() {
    return this.viewed?.active ? this.viewed : undefined;
  }
}
