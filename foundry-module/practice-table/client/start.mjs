/**
 * Starts one client of the practice table, our model of Foundry. It follows Foundry's order: scripts, init,
 * i18nInit, documents, setup, canvas, ready.
 */

import { showAreas } from "../canvas/areas.mjs";
import { showBoard } from "../canvas/board.mjs";
import { listenToGestures } from "../canvas/gestures.mjs";
import { catchUp, connect } from "../core/connection.mjs";
import { listen } from "../core/events.mjs";
import { escapeHTML, h } from "../core/html.mjs";
import { loadTranslations, t } from "../core/i18n.mjs";
import { loadWorldSettings, receiveSettings, storeClientSetting } from "../core/settings.mjs";
import { setup } from "../core/setup.mjs";
import { receiveDocuments } from "../documents/backend.mjs";
import { receivePacks } from "../documents/compendium.mjs";
import { fromUuidSync } from "../documents/registry.mjs";
import { showInterface } from "../screen/interface.mjs";
import { startTour } from "../screen/tour.mjs";
import { registerCoreSettings } from "./core-settings.mjs";
import { buildDocuments, enterWorld } from "./game.mjs";
import { installGlobals } from "./globals.mjs";
import { listenToKeys, registerCoreKeys } from "./keybindings.mjs";

function loadStyles() {
  const imports = setup.packages.flatMap(({ route, manifest }, index) =>
    (manifest.styles ?? []).map((style) => {
      const { src = style, layer = index === 0 ? "system" : "modules" } = style;
      return `@import url(${JSON.stringify(route + src)})${layer ? ` layer(${layer})` : ""};`;
    }),
  );
  return new Promise((done) =>
    document.head.append(h("style", { onload: done, onerror: done }, imports.join(""))),
  );
}

async function loadScripts() {
  for (const { route, manifest } of setup.packages) {
    for (const path of manifest.esmodules ?? [])
      await import(setup.prefix + route + path).catch(console.error);
  }
}

function seedClientSettings() {
  const lang = new URLSearchParams(location.search).get("lang");
  const seeds = { ...setup.seat?.client_settings, ...(lang && { "core.language": lang }) };
  for (const [id, value] of Object.entries(seeds)) storeClientSetting(id, value);
  // Take the language out of the address, or a reload would undo a later choice in the settings.
  if (lang) history.replaceState(null, "", location.href.replace(/&lang=[^&]*/, ""));
}

function reportOutages() {
  let notice;
  game.socket.on(
    "disconnect",
    () => (notice = ui.notifications.error(t("Disconnected"), { permanent: true })),
  );
  game.socket.on("connect", () => notice?.remove());
}

installGlobals();
seedClientSettings();
const receivers = { Setting: receiveSettings, Compendium: receivePacks };
listen("written", (write) => (receivers[write.type] ?? receiveDocuments)(write));
listen("refused", (reason) => ui.notifications.error(escapeHTML(reason)));

const styled = loadStyles();
const [welcome] = await Promise.all([connect(), loadScripts()]);
document.title = welcome.world.title;
enterWorld(welcome);
loadWorldSettings(welcome.world.settings);
registerCoreSettings();
registerCoreKeys();
Hooks.callAll("init");

await Promise.all([loadTranslations(game.settings.get("core", "language")), styled]);
Hooks.callAll("i18nInit");

buildDocuments(welcome);
Hooks.callAll("setup");
listenToKeys();

await showInterface();
showBoard();
showAreas();
listenToGestures();
reportOutages();
await game.scenes.active?.view();
catchUp();

game.ready = true;
Hooks.callAll("ready");
if (setup.tour) startTour();
await fromUuidSync(setup.seat?.open_sheet)?.sheet.render({ force: true });
document.body.dataset.ready = "";
