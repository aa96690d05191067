// Connects the ways to act without a sheet to Foundry: the macro API, the chat command, links and the hotbar.

import { MOD } from "../core/ids.mjs";
import { warnIfRefused } from "../core/notify.mjs";
import { rollSentLinksWith } from "../ui/prompts/sent-links.mjs";
import { api } from "./api.mjs";
import { runCommand } from "./commands.mjs";
import { dropOnHotbar } from "./hotbar.mjs";
import { readLine, worldVocabulary } from "./lines.mjs";
import { registerLinks } from "./links.mjs";

/** Call in `init`. */
export function registerMacros() {
  Object.assign(game.modules.get(MOD), { api });
  Hooks.on("chatMessage", runCommand);
  Hooks.on("hotbarDrop", dropOnHotbar);
  registerLinks();
  rollSentLinksWith((text, actor) =>
    warnIfRefused(() => {
      const line = readLine(text, worldVocabulary());
      line.run([actor], line.dialog);
    }),
  );
}
