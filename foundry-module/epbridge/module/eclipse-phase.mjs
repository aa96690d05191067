// Makes Eclipse Phase known to the rest of the module.

import { party } from "./documents/character.mjs";
import { GAMES, KINDS } from "./documents/kinds.mjs";
import { characterInputs } from "./documents/snapshots.mjs";
import { STATUSES } from "./generated/protocol.mjs";
import { CHARACTER, MOD, NPC } from "./ids.mjs";
import { addHudButtons } from "./ui/hud.mjs";
import { openGroupTest } from "./ui/test-dialog.mjs";
import { t } from "./words.mjs";

export function registerEclipsePhase() {
  const run = () => openGroupTest(party().map((actor) => actor.uuid));
  const tools = () => (game.user.isGM ? [{ key: "party", label: t("light.party"), run }] : []);
  GAMES.set("eclipse_phase", { defaultType: CHARACTER, tools });
  const rules = () => game.settings.get(MOD, "profile");
  for (const type of [CHARACTER, NPC]) {
    KINDS.set(type, { inputs: characterInputs, rules, statuses: STATUSES, dressHud: addHudButtons });
  }
}
