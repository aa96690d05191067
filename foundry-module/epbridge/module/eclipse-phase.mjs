// Makes Eclipse Phase known to the rest of the module.

import { party } from "./documents/character.mjs";
import { GAMES, KINDS } from "./documents/kinds.mjs";
import { characterInputs } from "./documents/snapshots.mjs";
import { STATUSES } from "./generated/protocol.mjs";
import { CHARACTER, MOD, NPC } from "./ids.mjs";
import { StressDialog } from "./ui/deeds/stress-dialog.mjs";
import { TimeDialog } from "./ui/deeds/time-dialog.mjs";
import { launch } from "./ui/launch.mjs";
import { warn } from "./ui/notify.mjs";
import { addHudButtons } from "./ui/hud.mjs";
import { openGroupTest } from "./ui/test-dialog.mjs";
import { t } from "./words.mjs";
import { followTimeCards } from "./world-clock.mjs";

const partyUuids = () => party().map((actor) => actor.uuid);

function refreshMoxie() {
  if (party().length === 0) return warn(t("dialog.no_party"));
  return launch({ action: { type: "ep.refresh_moxie" }, actors: partyUuids() }, "refresh moxie");
}

/** @type {Record<string, [words: string, run: () => unknown]>} */
const TOOLS = {
  party: ["light.party", () => openGroupTest(partyUuids())],
  stress: ["horror.title", () => StressDialog.open(partyUuids())],
  time: ["clock.title", () => TimeDialog.open()],
  moxie: ["clock.refresh", refreshMoxie],
};

export function registerEclipsePhase() {
  const tools = () =>
    game.user.isGM ? Object.entries(TOOLS).map(([key, [words, run]]) => ({ key, label: t(words), run })) : [];
  followTimeCards();
  GAMES.set("eclipse_phase", { defaultType: CHARACTER, tools });
  const rules = () => game.settings.get(MOD, "profile");
  for (const type of [CHARACTER, NPC]) {
    KINDS.set(type, { inputs: characterInputs, rules, statuses: STATUSES, dressHud: addHudButtons });
  }
}
