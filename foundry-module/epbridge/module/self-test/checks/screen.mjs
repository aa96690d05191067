// Checks what the module adds around the map: keys, tools, notices, growing windows and text over tokens.

import { t } from "../../core/i18n.mjs";
import { MOD } from "../../core/ids.mjs";
import { html } from "../../core/markup.mjs";
import { float } from "../../ui/prompts/floating.mjs";
import { boxOf, rightOfMap } from "../../ui/screen-space.mjs";
import { drawn } from "../../ui/window.mjs";
import { Skipped, same, until } from "../expect.mjs";
import { whisper } from "./chat.mjs";

const light = () => /** @type {HTMLElement} */ (document.getElementById("epbridge-light"));

/** @type {import("../fixtures.mjs").Checks} */
export const screen = {
  async keys(fixtures) {
    const [binding] = game.keybindings?.get(MOD, "window") ?? [];
    if (!binding) throw new Skipped(t("self_test.needs.key"));
    const held = (/** @type {string} */ name) => binding.modifiers.some((each) => each === name);
    const press = {
      code: binding.key,
      key: binding.key.replace(/^(Key|Digit)/, ""),
      shiftKey: true,
      ctrlKey: held("Control"),
      altKey: held("Alt"),
      bubbles: true,
    };
    const blur = () => /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    fixtures.afterwards(blur);
    blur();
    for (const type of ["keydown", "keyup"]) document.body.dispatchEvent(new KeyboardEvent(type, press));
    await until("game.keybindings.register", () => light().contains(document.activeElement));
  },

  async tools(fixtures) {
    const asked = fixtures.recordHook("getSceneControlButtons");
    await ui.controls?.render({ reset: true });
    await until("getSceneControlButtons", () => asked.at(0));
    same("ui.controls.controls", ui.controls?.controls.tokens.tools[`${MOD}-damage`]?.button, true);
  },

  async floating(fixtures) {
    float(await whisper(fixtures));
  },

  async room(fixtures) {
    const notice = ui.notifications.info(t("self_test.prop"));
    fixtures.afterwards(() => ui.notifications.remove(notice));
    const shown = await until("#notifications", () => document.querySelector("#notifications > *"));
    await until("#notifications margin-top", () => boxOf(shown).top >= boxOf(light()).bottom);
    same("#sidebar", rightOfMap() < innerWidth, true);
  },

  async growing(fixtures) {
    class Growing extends drawn(foundry.applications.api.ApplicationV2) {
      /** @override */
      static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.self_test.prop" }, position: { width: 300 } };
      tall = 50;

      /** @override */
      view() {
        return html`<div style="flex: none; height: ${this.tall}px"></div>`;
      }
    }
    const growing = new Growing();
    fixtures.afterwards(() => growing.close());
    await growing.render({ force: true });
    same(".window-header", growing.element.querySelector(":scope > .window-header button") !== null, true);
    foundry.applications.instances.get(growing.element.id)?.setPosition({ top: 60 });
    await until("setPosition({top})", () => Math.round(boxOf(growing.element).top) === 60);
    growing.tall = 2 * innerHeight;
    await growing.render();
    await until("setPosition", () => boxOf(growing.element).bottom <= innerHeight + 1);
  },

  async scrolling(fixtures) {
    await fixtures.view();
    const token = await fixtures.token(await fixtures.actor(), { x: 500, y: 100 });
    await until("token.visible", () => token.object?.visible);
    same("token.isSecret", token.isSecret, false);
    same("createScrollingText", typeof canvas.interface?.createScrollingText, "function");
    const calls = fixtures.intercept(/** @type {object} */ (canvas.interface), "createScrollingText");
    await token.actor.update(/** @type {any} */ ({ "system.stress": 3 }));
    const [{ x, y }] = await until("preUpdateActor options", () => calls.at(0));
    same("token.center", [x, y], [550, 150]);
  },

  async memory(fixtures) {
    const before = game.settings.get(MOD, "prompts");
    fixtures.afterwards(() => game.settings.set(MOD, "prompts", before));
    await game.settings.set(MOD, "prompts", {
      ...before,
      "self test": { card: { revision: 1, results: "" } },
    });
    same("game.settings.get", game.settings.get(MOD, "prompts")["self test"]?.card.revision, 1);
    same("user.isActiveGM", game.user.isActiveGM, game.users.activeGM === game.user);
  },

  async upright(fixtures) {
    const actor = await fixtures.actor();
    same("prototypeToken.lockRotation", actor.prototypeToken.lockRotation, true);
    const token = await fixtures.token(actor, {
      lockRotation: false,
      flags: { [MOD]: { rotation_decided: false } },
    });
    await token.update({ x: 300 });
    same("preUpdateToken", token.lockRotation, true);
  },
};
