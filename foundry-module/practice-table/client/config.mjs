// Models Foundry's `CONFIG`, where packages register their classes and statuses.

import { setup } from "../core/setup.mjs";
import { strict } from "../core/strict.mjs";
import { ActiveEffect, Actor, Item } from "../documents/actor.mjs";
import { Area } from "../documents/areas.mjs";
import { ChatMessage } from "../documents/chat-message.mjs";
import { Combat, Combatant } from "../documents/combat.mjs";
import { Folder } from "../documents/folder.mjs";
import { JournalEntry, JournalEntryPage } from "../documents/journal.mjs";
import { HAS_LEVELS, Level } from "../documents/level.mjs";
import { Macro } from "../documents/macro.mjs";
import { Scene } from "../documents/scene.mjs";
import { TokenDocument } from "../documents/token.mjs";
import { User } from "../documents/user.mjs";

/** Makes the list of statuses readable and writable by id too, as it is in generation 14. */
function indexedById(statuses) {
  return new Proxy(statuses, {
    get: (list, key) => (key in list ? list[key] : list.find(({ id }) => id === key)),
    set(list, key, value) {
      if (key !== value?.id) return Reflect.set(list, key, value);
      const at = list.findIndex(({ id }) => id === key);
      return Reflect.set(list, at < 0 ? list.length : at, value);
    },
  });
}

function documentConfig(documentClass, more) {
  const name = documentClass.documentName;
  return [name, strict(`CONFIG.${name}`, { documentClass, ...more })];
}

const statuses = Object.entries({
  dead: "skull",
  unconscious: "unconscious",
  stun: "daze",
  prone: "falling",
}).map(([id, icon]) => ({ id, name: `TABLE.Status.${id}`, img: `icons/svg/${icon}.svg` }));

export const CONFIG = strict("CONFIG", {
  ...Object.fromEntries([
    documentConfig(Actor, { dataModels: {}, trackableAttributes: {}, defaultType: undefined }),
    documentConfig(Item, { dataModels: {}, defaultType: undefined }),
    documentConfig(Combat, { initiative: { formula: null, decimals: 2 } }),
    ...[ActiveEffect, Area, ChatMessage, Combatant, Macro, Scene, TokenDocument, User].map((cls) =>
      documentConfig(cls),
    ),
    ...[Folder, JournalEntry, JournalEntryPage].map((cls) => documentConfig(cls)),
    ...(HAS_LEVELS ? [documentConfig(Level)] : []),
  ]),
  TextEditor: strict("CONFIG.TextEditor", { enrichers: [] }),
  statusEffects: setup.generation >= 14 ? indexedById(statuses) : statuses,
  specialStatusEffects: strict("CONFIG.specialStatusEffects", { DEFEATED: "dead" }),
  time: strict("CONFIG.time", { roundTime: 0 }),
  sounds: strict("CONFIG.sounds", { dice: "sounds/dice.wav" }),
});
