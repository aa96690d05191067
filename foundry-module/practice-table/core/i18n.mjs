// Models `game.i18n`, which merges every package's language files.

import { expandObject, getProperty, mergeObject } from "./objects.mjs";
import { setup } from "./setup.mjs";
import { strict } from "./strict.mjs";

let fallback = {};

function lookUp(key, orEnglish = true) {
  const candidates = [getProperty(i18n.translations, key), orEnglish && getProperty(fallback, key)];
  return candidates.find((text) => typeof text === "string");
}

export const i18n = strict("game.i18n", {
  lang: "en",
  translations: {},
  has: (key, orEnglish = true) => lookUp(key, orEnglish) !== undefined,
  localize: (key) => lookUp(key) ?? key,
  format: (key, data = {}) => i18n.localize(key).replace(/{([^}]+)}/g, (_slot, name) => data[name]),
});

/**
 * Translate one of the table's own words.
 * @param {string} key
 * @param {object} [data]
 * @returns {string}
 */
export function t(key, data) {
  return i18n.format(`TABLE.${key}`, data);
}

async function read(lang) {
  const paths = setup.packages.flatMap(({ route, manifest }) =>
    (manifest.languages ?? []).filter((each) => each.lang === lang).map(({ path }) => route + path),
  );
  if (["en", "fr"].includes(lang)) paths.unshift(`table/lang/${lang}.json`);
  const files = await Promise.all(paths.map(async (path) => (await fetch(path)).json()));
  return files.reduce((all, file) => mergeObject(all, expandObject(file)), {});
}

/**
 * Load a language, with English as the fallback. Until then every key translates to itself.
 * @param {string} lang
 */
export async function loadTranslations(lang) {
  [i18n.translations, fallback] = await Promise.all([read(lang), lang === "en" ? {} : read("en")]);
  document.documentElement.lang = i18n.lang = lang;
}
