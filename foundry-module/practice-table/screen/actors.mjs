// The sidebar's list of actors.

import { ApplicationV2 } from "../applications/application.mjs";
import { DialogV2 } from "../applications/dialog.mjs";
import { listen } from "../core/events.mjs";
import { h, redraw } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";

async function createActor() {
  const label = (type) =>
    game.i18n.has(`TYPES.Actor.${type}`) ? game.i18n.localize(`TYPES.Actor.${type}`) : type;
  const types = Actor.TYPES.map((type) =>
    h("option", { value: type, selected: type === CONFIG.Actor.defaultType }, label(type)),
  );
  const content = h(
    "div",
    {},
    h("label.form-group", {}, t("Actors.Name"), h("input", { type: "text", name: "name", autofocus: true })),
    h("label.form-group", {}, t("Actors.Type"), h("select", { name: "type" }, types)),
  );
  const title = "TABLE.Actors.Create";
  const data = await DialogV2.input({ window: { title }, content, ok: { label: title } });
  if (!data) return;
  const actor = await Actor.create({ name: data.name || label(data.type), type: data.type });
  actor?.sheet.render({ force: true });
}

function entry(actor) {
  const attributes = {
    "data-entry-id": actor.id,
    "data-key": actor.id,
    draggable: "true",
    onclick: () => actor.sheet.render({ force: true }),
    ondragstart: ({ dataTransfer }) =>
      dataTransfer.setData("text/plain", JSON.stringify({ type: "Actor", uuid: actor.uuid })),
  };
  const portrait = h("img", { src: actor.img, alt: "", draggable: "false" });
  return h("li", {}, h("button.directory-item", attributes, portrait, actor.name));
}

/** As in Foundry, each render replaces all its content, so whatever a hook added is lost. */
class ActorDirectory extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "actors", window: { frame: false, positioned: false } };

  async _renderFrame() {
    return document.getElementById(this.id);
  }

  _insertElement() {}

  _renderHTML() {}

  _replaceHTML(_result, content) {
    const actors = game.actors.filter(({ visible }) => visible).sort((a, b) => a.name.localeCompare(b.name));
    const create = h("button", { "data-action": "createEntry", onclick: createActor }, t("Actors.Create"));
    redraw(
      content,
      h("header.directory-header", {}, h("div.header-actions", {}, game.user.can("ACTOR_CREATE") && create)),
      h("ol.directory-list", {}, actors.map(entry)),
    );
  }
}

export async function showActors() {
  const directory = new ActorDirectory();
  listen("documents", (type) => type === "Actor" && directory.render());
  await directory.render({ force: true });
}
