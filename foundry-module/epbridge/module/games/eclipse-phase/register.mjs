// Makes Eclipse Phase known to the rest of the module.

import { t } from "../../core/i18n.mjs";
import { CHARACTER, MOD, NPC } from "../../core/ids.mjs";
import { warn } from "../../core/notify.mjs";
import { GAMES, KINDS } from "../../core/registry.mjs";
import { characterInputs } from "../../documents/snapshots.mjs";
import { STATUSES } from "../../generated/protocol.mjs";
import { launch } from "../../ui/launch.mjs";
import { addHudButtons } from "./hud.mjs";
import { StressDialog } from "./mind/stress-dialog.mjs";
import { party } from "./models/character.mjs";
import { TimeDialog } from "./recovery/time-dialog.mjs";
import { followTimeCards } from "./recovery/world-clock.mjs";
import { openGroupTest } from "./skill-tests/test-dialog.mjs";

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
