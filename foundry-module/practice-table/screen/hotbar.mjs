/** The first page of the user's hotbar: ten slots that take drops, clicks and number keys. */

import { listen } from "../core/events.mjs";
import { dragData, h, redraw } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { NotModelled, strict } from "../core/strict.mjs";
import { fromUuidSync } from "../documents/registry.mjs";

export const hotbar = strict("ui.hotbar", { page: 1, element: document.getElementById("hotbar") });

async function onDrop(event, slot) {
  event.preventDefault();
  const data = dragData(event);
  if (!Hooks.call("hotbarDrop", hotbar, data, slot)) return;
  const dropped = fromUuidSync(data.uuid);
  if (!dropped || dropped.documentName !== data.type) return;
  if (data.type !== "Macro") throw new NotModelled("macros that open a dropped document's sheet");
  await game.user.assignHotbarMacro(dropped, slot, { fromSlot: data.slot });
}

function drawSlot({ slot, macro }) {
  const label = macro?.name ?? t("Hotbar.Empty", { slot });
  const ondragstart = ({ dataTransfer }) =>
    dataTransfer.setData("text/plain", JSON.stringify({ type: "Macro", uuid: macro.uuid, slot }));
  const names = { "aria-label": label, title: label, "data-slot": slot, "data-key": slot };
  const drops = { ondragover: (event) => event.preventDefault(), ondrop: (event) => onDrop(event, slot) };
  return h(
    "button.slot",
    { ...names, ...drops, ...(macro && { draggable: "true", ondragstart, onclick: () => macro.execute() }) },
    macro?.img && h("img", { src: macro.img, alt: "", draggable: "false" }),
    h("span.key", {}, String(slot % 10)),
  );
}

function onKey(event) {
  // Go by the key's position and not its symbol: a French keyboard has no unshifted digits.
  const [, digit] = /^Digit(\d)$/.exec(event.code) ?? [];
  const modified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
  if (!digit || modified || event.repeat || event.defaultPrevented) return;
  if (event.target.closest("input, textarea, select, [contenteditable], form")) return;
  game.user
    .getHotbarMacros()
    .at(digit - 1)
    .macro?.execute();
}

export function showHotbar() {
  const draw = () => redraw(hotbar.element, game.user.getHotbarMacros().map(drawSlot));
  hotbar.element.setAttribute("aria-label", t("Hotbar.Title"));
  listen("documents", (type) => ["Macro", "User"].includes(type) && draw());
  addEventListener("keydown", onKey);
  ui.hotbar = hotbar;
  draw();
}
