// Models `ui.controls`, the tools at the left of the map. Only the tokens' set exists.

import { listen } from "../core/events.mjs";
import { h, redraw } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { NotModelled, strict } from "../core/strict.mjs";
import { iconButton } from "./icons.mjs";

const OWN_TOOLS = ["select", "target", "ruler"];

const bar = h("nav", { id: "scene-controls" });
let prepared = {};

/** Packages are asked for their tools once, and again only when a render says `reset`. */
function prepare() {
  const tools = OWN_TOOLS.map((name, order) => [name, { name, order, title: `TABLE.Controls.${name}` }]);
  prepared = { tokens: { name: "tokens", activeTool: "select", tools: Object.fromEntries(tools) } };
  Hooks.callAll("getSceneControlButtons", prepared);
}

function toolButton({ name, title, icon, button, onChange }) {
  const label = game.i18n.localize(title);
  const attributes = { "data-tool": name, "data-key": name, disabled: !canvas.ready };
  if (OWN_TOOLS.includes(name)) {
    const onclick = () => ui.notifications.info(t("Hud.NotModelled"));
    return iconButton(name, label, { ...attributes, onclick });
  }
  if (!button) throw new NotModelled("tools that are not buttons");
  const onclick = (event) => onChange(event, true);
  return iconButton(icon.split(" ").at(-1), label, { ...attributes, onclick });
}

function draw() {
  const tools = Object.values(prepared.tokens.tools).filter(({ visible = true }) => visible);
  redraw(bar, tools.sort((a, b) => a.order - b.order).map(toolButton));
}

const controls = strict("ui.controls", {
  get controls() {
    return prepared;
  },

  async render({ reset = false } = {}) {
    if (reset) prepare();
    draw();
  },
});

export function showControls() {
  bar.setAttribute("aria-label", t("Controls.Title"));
  document.getElementById("stage").append(bar);
  listen("viewed", draw);
  ui.controls = controls;
  controls.render({ reset: true });
}
