// The GM's common jobs, as tools in Foundry's token controls.

import { MOD } from "../core/ids.mjs";
import { currentGame } from "../core/registry.mjs";
import { rulesChanged } from "../core/settings.mjs";

/** @param {Record<string, foundry.applications.ui.SceneControls.Control>} controls */
function addTools({ tokens }) {
  if (!tokens || !game.user.isGM) return;
  for (const [key, { title, icon, run }] of Object.entries(currentGame()?.tokenTools ?? {})) {
    const [name, order] = [`${MOD}-${key}`, Object.keys(tokens.tools).length + 1];
    tokens.tools[name] = {
      name,
      title: `EPBRIDGE.${title}`,
      icon,
      order,
      button: true,
      onChange: () => void run(),
    };
  }
}

export function addTokenControls() {
  /** @type {unknown} */
  let drawnFor;
  Hooks.on("getSceneControlButtons", (controls) => {
    drawnFor = currentGame();
    addTools(controls);
  });
  rulesChanged.listen(() => drawnFor !== currentGame() && ui.controls?.render({ reset: true }));
}
