// Connects the ways to act without a sheet to Foundry: the macro API, the chat command, links and the hotbar.

import { MOD } from "../core/ids.mjs";
import { api } from "./api.mjs";
import { runCommand } from "./commands.mjs";
import { dropOnHotbar } from "./hotbar.mjs";
import { registerLinks } from "./links.mjs";

/** Call in `init`. */
export function registerMacros() {
  Object.assign(game.modules.get(MOD), { api });
  Hooks.on("chatMessage", runCommand);
  Hooks.on("hotbarDrop", dropOnHotbar);
  registerLinks();
}
