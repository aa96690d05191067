/** Everything around the map: the sidebar's tabs, the scene switch and the list of players. */

import { announce, listen } from "../core/events.mjs";
import { h, redraw } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { strict } from "../core/strict.mjs";
import { showControls } from "./controls.mjs";
import { showFloatingCards } from "./floating-cards.mjs";
import { showHotbar } from "./hotbar.mjs";
import { iconButton } from "./icons.mjs";
import { TABS } from "./tabs.mjs";

function openTab(chosen) {
  for (const tab of Object.keys(TABS)) {
    document.getElementById(tab).hidden = tab !== chosen;
    document
      .querySelector(`#sidebar-tabs [data-tab="${tab}"]`)
      .setAttribute("aria-pressed", String(tab === chosen));
  }
  announce("tab", chosen);
}

function drawScenes() {
  const offered = game.scenes.filter(
    (scene) => scene.active || scene.isView || (game.user.isGM && scene.navigation),
  );
  const button = (scene) => {
    const state = { class: scene.active && "active", "aria-pressed": String(scene.isView) };
    return h("button", { ...state, "data-key": scene.id, onclick: () => scene.view() }, scene.name);
  };
  redraw(document.getElementById("scene-navigation"), offered.map(button));
}

function drawPlayers() {
  const entry = ({ id, name, color, isGM, isSelf }) =>
    h(
      "li.player",
      { "data-user-id": id, class: isSelf && "self" },
      h("i", { style: { background: color } }),
      isGM ? `${name} [${t("GM")}]` : name,
    );
  redraw(document.getElementById("players"), game.users.filter(({ active }) => active).map(entry));
}

export async function showInterface() {
  const tabs = document.getElementById("sidebar-tabs");
  for (const [tab, { icon, show }] of Object.entries(TABS)) {
    const button = iconButton(icon, t(`Tab.${tab}`), { "data-tab": tab, onclick: () => openTab(tab) });
    button.append(t(`Tab.${tab}`));
    tabs.append(button);
    const panel = h("section.sidebar-tab", { id: tab, "aria-label": t(`Tab.${tab}`) });
    tabs.parentElement.append(panel);
    await show(panel);
  }
  openTab("chat");
  // This sidebar is never folded.
  ui.sidebar = strict("ui.sidebar", { changeTab: openTab, expand() {} });
  showFloatingCards();
  showControls();
  showHotbar();
  document.getElementById("scene-navigation").setAttribute("aria-label", t("Scenes"));
  document.getElementById("players").setAttribute("aria-label", t("Players"));
  listen("viewed", drawScenes);
  listen("users", drawPlayers);
  listen("documents", (type) => ({ Scene: drawScenes, User: drawPlayers })[type]?.());
  drawScenes();
  drawPlayers();
}
