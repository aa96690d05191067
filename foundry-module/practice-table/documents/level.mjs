/**
 * Models generation 14's levels, the floors of a scene. Each has its own picture and tokens. Here, only the
 * first can be viewed.
 */

import { setup } from "../core/setup.mjs";
import { SchemaField, StringField } from "../data/fields.mjs";
import { Document } from "./document.mjs";

export const HAS_LEVELS = setup.generation >= 14;
export const DEFAULT_LEVEL = "defaultLevel0000";

/** @returns {SchemaField} A level's picture, which on 13 is the scene's own. */
export function backgroundField() {
  return new SchemaField({ src: new StringField({ required: true, nullable: true }) });
}

export class Level extends Document {
  static metadata = { name: "Level", embedded: {}, hasTypeData: false };

  static defineSchema() {
    const name = new StringField({ required: true, blank: false });
    return { ...super.defineSchema(), name, background: backgroundField() };
  }
}

/**
 * @param {object} scene
 * @returns {string | null | undefined}
 */
export function pictureOf(scene) {
  return (HAS_LEVELS ? scene.levels.contents[0] : scene)?.background.src;
}

/**
 * @param {object | null} scene
 * @returns {object[]} The tokens that are drawn when that scene is viewed.
 */
export function tokensInView(scene) {
  return scene?.tokens.filter((token) => !HAS_LEVELS || token.level === scene.levels.contents[0]?.id) ?? [];
}
