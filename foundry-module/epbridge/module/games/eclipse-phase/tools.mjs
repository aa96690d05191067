// The GM's buttons beside the status light in an Eclipse Phase world.

import { t } from "../../core/i18n.mjs";
import { warn } from "../../core/notify.mjs";
import { launch } from "../../ui/launch.mjs";
import { openStress } from "./mind/stress-dialog.mjs";
import { party } from "./models/character.mjs";
import { openTime } from "./recovery/time-dialog.mjs";
import { openGroupTest } from "./skill-tests/test-dialog.mjs";

const partyUuids = () => party().map((actor) => actor.uuid);

function refreshMoxie() {
  if (party().length === 0) return warn(t("dialog.no_party"));
  return launch({ action: { type: "ep.refresh_moxie" }, actors: partyUuids() }, "refresh moxie");
}

/** @type {Record<string, [words: string, run: () => unknown]>} */
const TOOLS = {
  party: ["light.party", () => openGroupTest(partyUuids())],
  stress: ["horror.title", () => openStress(partyUuids())],
  time: ["clock.title", openTime],
  moxie: ["clock.refresh", refreshMoxie],
};

export const tools = () =>
  game.user.isGM ? Object.entries(TOOLS).map(([key, [words, run]]) => ({ key, label: t(words), run })) : [];
