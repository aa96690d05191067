import { APTITUDES, FIRE_MODES } from "../../../../game-data/eclipse-phase.mjs";
import * as field from "../../../documents/fields.mjs";
import { BLANK_WEAPON, FIELDS } from "../../../generated/protocol.mjs";
import { ARMOR, GEAR_ITEM, MORPH, WEAPON } from "../ids.mjs";

export const GEAR_ITEM_KINDS = ["implant", "trait", "drug", "sleight", "gear"];
export const GEAR_ITEM_NUMBERS = /** @type {const} */ ([
  "speed",
  "initiative_steps",
  "durability",
  "energy",
  "kinetic",
  "wounds_ignored",
]);

/** @extends {foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, Item.Implementation>} */
class MorphData extends foundry.abstract.TypeDataModel {
  /** @override */
  static defineSchema() {
    const { kind, bonuses, ...numbers } = FIELDS.Morph;
    return {
      version: field.whole({ initial: 1 }),
      kind: field.oneOf(kind),
      model: field.text(),
      bonuses: field.each(APTITUDES, () => field.whole(bonuses)),
      ...field.wholes(numbers),
    };
  }
}

/** @extends {foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, Item.Implementation>} */
class ArmorData extends foundry.abstract.TypeDataModel {
  /** @override */
  static defineSchema() {
    return {
      version: field.whole({ initial: 1 }),
      energy: field.whole(FIELDS.Armor.energy),
      kinetic: field.whole(FIELDS.Armor.kinetic),
      stacking: field.oneOf(FIELDS.Armor.stacking),
      model: field.text(),
    };
  }
}

/** @extends {foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, Item.Implementation>} */
class WeaponData extends foundry.abstract.TypeDataModel {
  /** @override */
  static defineSchema() {
    const { type, name, modes, ...usual } = BLANK_WEAPON;
    const figures = Object.entries(usual).map(([key, initial]) => {
      const allowed = /** @type {Record<string, any>} */ (FIELDS.Weapon)[key];
      if (typeof initial === "boolean") return [key, field.flag(initial)];
      if (typeof initial === "string") return [key, allowed ? field.oneOf(allowed) : field.text(initial)];
      return [key, (key.endsWith("_m") ? field.decimal : field.whole)({ ...allowed, initial })];
    });
    return {
      version: field.whole({ initial: 1 }),
      modes: field.each(FIRE_MODES, field.flag),
      ...Object.fromEntries(figures),
    };
  }
}

/** @extends {foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, Item.Implementation>} */
class GearItemData extends foundry.abstract.TypeDataModel {
  /** @override */
  static defineSchema() {
    const { kind, aptitudes, ...numbers } = FIELDS.GearItem;
    return {
      version: field.whole({ initial: 1 }),
      model: field.text(),
      kind: field.oneOf(kind),
      morph: field.textOrNone(),
      temporary: field.flag(),
      skill: field.textOrNone(),
      aptitudes: field.each(APTITUDES, () => field.whole(aptitudes)),
      ...field.wholes(numbers),
    };
  }
}

export const ITEM_MODELS = {
  [GEAR_ITEM]: GearItemData,
  [MORPH]: MorphData,
  [ARMOR]: ArmorData,
  [WEAPON]: WeaponData,
};
