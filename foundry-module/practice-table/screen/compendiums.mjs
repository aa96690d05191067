// The sidebar's list of compendiums. Each shows its contents in place, where Foundry opens a window.

import { listen } from "../core/events.mjs";
import { h, redraw } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { CompendiumCollection } from "../documents/compendium.mjs";
import { askName, entryButton, takesDrops } from "./directories.mjs";
import { iconButton } from "./icons.mjs";

async function createPack() {
  const types = Object.entries({ Actor: t("Tab.actors"), Item: t("Tab.items") });
  const data = await askName("Directory.Create.Compendium", types);
  const name = `pack-${game.packs.size + 1}`;
  if (data) await CompendiumCollection.createCompendium({ type: data.type, label: data.name, name });
}

function packView(pack) {
  const { collection, documentName, index, locked, title } = pack;
  const onclick = () => pack.configure({ locked: !locked });
  const attributes = { onclick, "aria-pressed": String(locked), "data-key": collection };
  const header = h(
    "header",
    {},
    title,
    game.user.isGM && iconButton("lock", t("Directory.Lock"), attributes),
  );
  const entries = index.map((entry) => h("li", {}, entryButton(documentName, entry)));
  // The id is kept, which is the harder case: two documents then have it.
  const take = (document) =>
    locked
      ? ui.notifications.warn(t("Directory.Locked"))
      : pack.importDocument(document, { keepId: !index.has(document.id) });
  const drops = takesDrops(documentName, take);
  return h("li.folder", { "data-pack": collection, ...drops }, header, h("ol", {}, entries));
}

/** @param {HTMLElement} panel */
export function showCompendiums(panel) {
  const create = game.user.isGM && h("button", { onclick: createPack }, t("Directory.Create.Compendium"));
  const list = h("ol.directory-list");
  const draw = () => redraw(list, game.packs.map(packView));
  panel.append(h("header", {}, create), list);
  listen("documents", (type) => ["Compendium", "Actor", "Item"].includes(type) && draw());
  draw();
}
