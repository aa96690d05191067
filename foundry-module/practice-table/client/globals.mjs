/**
 * Installs the globals that Foundry gives to packages. Nothing else of the practice table is within their
 * reach.
 */

import { ApplicationV2, instances } from "../applications/application.mjs";
import { detached } from "../applications/detached.mjs";
import { DialogV2 } from "../applications/dialog.mjs";
import { HTMLProseMirrorElement, defineElements } from "../applications/elements.mjs";
import { FormDataExtended } from "../applications/form-data.mjs";
import { JournalEntrySheet } from "../applications/journal-sheet.mjs";
import { ActorSheetV2, DocumentSheetConfig, DocumentSheetV2, ItemSheetV2 } from "../applications/sheets.mjs";
import { TextEditor } from "../applications/text-editor.mjs";
import { canvas } from "../canvas/canvas.mjs";
import { Token } from "../canvas/token.mjs";
import { Collection } from "../core/collection.mjs";
import { CONST } from "../core/constants.mjs";
import { Hooks } from "../core/hooks.mjs";
import { cleanHTML, escapeHTML } from "../core/html.mjs";
import * as objects from "../core/objects.mjs";
import { setup } from "../core/setup.mjs";
import { strict, strictTree } from "../core/strict.mjs";
import * as timing from "../core/timing.mjs";
import { ForcedDeletion, ForcedReplacement } from "../data/changes.mjs";
import { Die, NumericTerm, OperatorTerm, Roll } from "../data/dice.mjs";
import * as fields from "../data/fields.mjs";
import { DataModel, TypeDataModel } from "../data/model.mjs";
import { ActiveEffect, Actor, Item } from "../documents/actor.mjs";
import { Area } from "../documents/areas.mjs";
import { ChatMessage } from "../documents/chat-message.mjs";
import { Combat, Combatant } from "../documents/combat.mjs";
import { CompendiumCollection } from "../documents/compendium.mjs";
import { Document } from "../documents/document.mjs";
import { Folder } from "../documents/folder.mjs";
import { JournalEntry, JournalEntryPage } from "../documents/journal.mjs";
import { Macro } from "../documents/macro.mjs";
import { fromUuid, fromUuidSync } from "../documents/registry.mjs";
import { Scene } from "../documents/scene.mjs";
import { TokenDocument } from "../documents/token.mjs";
import { User } from "../documents/user.mjs";
import { chat } from "../screen/chat.mjs";
import { notifications } from "../screen/notifications.mjs";
import { Tour } from "../screen/tour.mjs";
import { CONFIG } from "./config.mjs";
import { game } from "./game.mjs";
import { MODIFIER_KEYS } from "./keybindings.mjs";

function getRoute(path) {
  return setup.prefix + path.replace(/^\/|\/$/g, "");
}

function saveDataToFile(data, type, download) {
  const href = URL.createObjectURL(new Blob([data], { type }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function installGlobals() {
  const documents = {
    ActiveEffect,
    Actor,
    ChatMessage,
    Combat,
    Combatant,
    Folder,
    Item,
    JournalEntry,
    JournalEntryPage,
    Macro,
    Scene,
    TokenDocument,
    User,
  };
  documents[Area.name] = Area;
  const { isPlainObject: _internal, ...data } = objects;
  const foundry = {
    CONST,
    abstract: { DataModel, Document, TypeDataModel },
    applications: {
      api: { ApplicationV2, DialogV2, DocumentSheetV2 },
      apps: { DocumentSheetConfig },
      elements: { HTMLProseMirrorElement },
      instances,
      sheets: { ActorSheetV2, ItemSheetV2 },
      ux: { FormDataExtended, TextEditor },
    },
    canvas: { placeables: { Token } },
    data: { fields: { ...fields } },
    dice: { Roll, terms: { Die, NumericTerm, OperatorTerm } },
    documents: { ...documents, collections: { CompendiumCollection } },
    nue: { Tour },
    helpers: { interaction: { KeyboardManager: { MODIFIER_KEYS } } },
    utils: {
      ...data,
      ...timing,
      Collection,
      cleanHTML,
      escapeHTML,
      fromUuid,
      fromUuidSync,
      getRoute,
      saveDataToFile,
    },
  };
  if (setup.generation >= 14) {
    foundry.applications.detached = detached;
    foundry.data.operators = { ForcedDeletion, ForcedReplacement };
    Object.assign(globalThis, { _del: new ForcedDeletion(), _replace: ForcedReplacement.create });
  }
  Object.assign(globalThis, documents, { CONFIG, CONST, Hooks, Roll, canvas, fromUuid, fromUuidSync, game });
  Object.assign(globalThis, {
    foundry: strictTree("foundry", foundry),
    // The tracker and the hotbar do not exist until after `setup`.
    ui: strict("ui", { chat, notifications }, ["combat", "hotbar"]),
  });
  defineElements();
  TextEditor.activateListeners();
  DocumentSheetConfig.registerSheet(JournalEntry, "core", JournalEntrySheet);
}
