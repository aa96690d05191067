// Checks what the module takes from Foundry as it starts: the version, what the manifest declares, settings
// and time.

import { GENERATIONS, audienceOfModes, currentMode } from "../../core/compat.mjs";
import { MOD, iconPath } from "../../core/ids.mjs";
import { ACTOR_TYPES } from "../../core/registry.mjs";
import { statusId } from "../../documents/statuses.mjs";
import { ITEM_SHAPES } from "../../games/eclipse-phase/generated/shapes.mjs";
import { CHANNEL } from "../../net/channel.mjs";
import { pause, same } from "../expect.mjs";
import { recordChannel } from "../player-view.mjs";

// Keys from several of the manifest's language files, including the first and the last.
const SOME_WORDS = ["card.someone", "pairing.title", "self_test.title", "import.title", "ml.by_psi"];

/**
 * The names of a class and of all its ancestors.
 * @param {any} documentClass
 * @returns {string[]}
 */
const lineage = (documentClass) =>
  documentClass ? [documentClass.name, ...lineage(Object.getPrototypeOf(documentClass))] : [];

/** @type {import("../fixtures.mjs").Checks} */
export const client = {
  generation() {
    same("game.release.generation", GENERATIONS.includes(game.release.generation), true);
  },

  types() {
    const unknown = (/** @type {any} */ documents, /** @type {string[]} */ types) =>
      types.filter((type) => !documents.TYPES.includes(type));
    same("Actor.TYPES", unknown(Actor, [...ACTOR_TYPES.keys()]), []);
    same("Item.TYPES", unknown(Item, Object.keys(ITEM_SHAPES)), []);
  },

  classes() {
    same("CONFIG.Actor.documentClass", lineage(CONFIG.Actor.documentClass).includes("BridgedActor"), true);
    same("CONFIG.Combat.documentClass", lineage(CONFIG.Combat.documentClass).includes("PhasedCombat"), true);
  },

  words() {
    const missing = SOME_WORDS.filter((key) => !game.i18n.has(`EPBRIDGE.${key}`));
    same("game.i18n.has", missing, []);
  },

  async files() {
    same(iconPath("test"), (await fetch(iconPath("test"))).status, 200);
    const light = /** @type {Element} */ (document.getElementById("epbridge-light"));
    same("styles/base.css", getComputedStyle(light).position, "fixed");
  },

  statuses() {
    const known = Object.values(CONFIG.statusEffects).map(({ id }) => id);
    const ours = [...ACTOR_TYPES.values()].flatMap(({ statuses }) => statuses.map(statusId));
    same(
      "CONFIG.statusEffects",
      ours.filter((id) => !known.includes(id)),
      [],
    );
  },

  theme() {
    same("body.theme-dark, body.theme-light", document.body.matches(".theme-dark, .theme-light"), true);
  },

  saving() {
    same("foundry.utils.saveDataToFile", typeof foundry.utils.saveDataToFile, "function");
  },

  user() {
    same("game.user.can", game.user.can("SETTINGS_MODIFY"), true);
    same("game.users.activeGM", game.users.activeGM?.isGM, true);
    same("game.user.viewedScene", game.user.viewedScene ?? null, canvas.scene?.id ?? null);
    same("game.socket.connected", game.socket.connected, true);
    same("game.world.id", typeof game.world.id, "string");
  },

  async private_setting(fixtures) {
    const [key, value] = /** @type {[any, string]} */ (["selfTest", foundry.utils.randomID()]);
    const holders = () => Object.keys(localStorage).filter((name) => localStorage[name].includes(value));
    fixtures.afterwards(() => holders().forEach((name) => localStorage.removeItem(name)));
    /** @type {unknown[]} */
    const changes = [];
    const onChange = (/** @type {unknown} */ changed) => void changes.push(changed);
    game.settings.register(MOD, key, { scope: "client", config: false, type: String, default: "", onChange });
    const shared = [fixtures.recordHook("createSetting"), fixtures.recordHook("updateSetting")];
    await game.settings.set(MOD, key, value);
    same("onChange", changes, [value]);
    same("localStorage", holders().length, 1);
    same("updateSetting", shared.flat().filter(([setting]) => setting.key === `${MOD}.${key}`).length, 0);
  },

  modes() {
    // It throws if Foundry has no such setting.
    currentMode();
    const gms = game.users.filter((user) => user.isGM).map(({ id }) => id);
    const { gm, blind, self } = audienceOfModes();
    same("gm", [gm.whisper, Boolean(gm.blind)], [gms, false]);
    same("blind", [blind.whisper, blind.blind], [gms, true]);
    same("self", self.whisper, [game.user.id]);
  },

  async clock() {
    const [server, own] = [game.time.serverTime, performance.now()];
    await pause(200);
    const drift = game.time.serverTime - server - (performance.now() - own);
    same("game.time.serverTime", Math.abs(drift) < 150, true);
  },

  async no_echo(fixtures) {
    const [id, heard] = [foundry.utils.randomID(), recordChannel(fixtures)];
    game.socket.emit(CHANNEL, { kind: "echo", id });
    // The server answers in order, so an echo would be back before this write is.
    await fixtures.scene();
    same("game.socket.emit", heard.filter(({ message }) => message?.id === id).length, 0);
  },
};
