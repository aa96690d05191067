// Reading an Eclipse Phase character's stored data, and what a new character starts with.

import { NPC_MOXIE } from "../../../../game-data/eclipse-phase.mjs";
import { deletion } from "../../../core/compat.mjs";
import { t } from "../../../core/i18n.mjs";
import { storedSystem } from "../../../documents/stored.mjs";
import { CHARACTER, MORPH, NPC } from "../ids.mjs";

/**
 * @typedef {Required<Omit<Wire.CharacterSheet, "type" | "items" | "moxie">> & {
 *   moxie: Required<Wire.Moxie>, derived: Wire.Derived & {seal: string}
 * }} Stored
 */

/**
 * @param {unknown} actor
 * @returns {actor is Actor.Implementation}
 */
export const isCharacter = (actor) =>
  actor instanceof Actor && [CHARACTER, NPC].includes(/** @type {string} */ (actor.type));

/** @param {Actor.Implementation} actor */
export const stored = (actor) => /** @type {Stored} */ (storedSystem(actor));

/**
 * @param {Actor.Implementation} actor
 * @param {string} type
 */
export const itemsOf = (actor, type) => actor.items.filter((item) => item.type === type);

/**
 * The morph that `system.morph` names, or the first one if it names none. The sheet must follow a change of
 * morph with the bridge stopped, so this reads the stored data as `Character.morph_id` does in Python.
 * @param {Actor.Implementation} actor
 */
export function activeMorph(actor) {
  const [morphs, { morph }] = [itemsOf(actor, MORPH), stored(actor)];
  return morphs.find((item) => item.id === morph) ?? morphs.at(0) ?? null;
}

/**
 * Whether a character can take damage, which an infomorph cannot.
 * @param {Actor.Implementation} actor
 */
export function hasBody(actor) {
  const morph = activeMorph(actor);
  return morph !== null && Reflect.get(morph.system, "kind") !== "infomorph";
}

export const party = () => game.actors.filter((actor) => isCharacter(actor) && actor.hasPlayerOwner);

/** @extends {foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, Actor.Implementation>} */
export class CharacterBehaviour extends foundry.abstract.TypeDataModel {
  /** A copy is in no fight, is nobody's fork or original, and sustains no sleight on anyone. */
  changesForCopy() {
    // `other` is an actor's UUID, which has dots, or the id of one of this character's morphs.
    const ties = Object.entries(stored(this.parent).lasting).filter(([, { other }]) => other?.includes("."));
    /** @type {any} */
    const { initiative, first_in } = this.schema.fields;
    return Object.assign(
      { "system.initiative": initiative.clean({}), "system.first_in": first_in.clean({}) },
      ...ties.map(([key]) => deletion(["system", "lasting", key])),
    );
  }

  /**
   * Gives a new actor a morph and token bars, unless it is a copy or an import that has its own.
   * @override
   * @param {any} data
   * @param {any} options
   * @param {any} user
   */
  async _preCreate(data, options, user) {
    if ((await super._preCreate(data, options, user)) === false) return false;
    const linked = /** @type {string} */ (this.parent.type) === CHARACTER;
    /** @type {Record<string, unknown>} */
    const changes = {};
    if (!data.prototypeToken?.bar1?.attribute) {
      changes.prototypeToken = {
        actorLink: linked,
        appendNumber: !linked,
        sight: { enabled: linked },
        disposition: CONST.TOKEN_DISPOSITIONS[linked ? "FRIENDLY" : "HOSTILE"],
        displayBars: CONST.TOKEN_DISPLAY_MODES.OWNER,
        bar1: { attribute: "derived.health" },
        bar2: { attribute: linked ? "derived.lucidity" : null },
      };
    }
    if (!data.items?.length && !data.system?.derived?.seal) {
      changes.items = [{ _id: foundry.utils.randomID(), type: MORPH, name: t("sheet.new_morph") }];
      if (!linked && !data.system?.moxie) changes.system = { moxie: { ...NPC_MOXIE } };
    }
    this.parent.updateSource(changes);
  }
}
