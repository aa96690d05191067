// The buttons in a Moonlight world: beside the status light, and in the token controls.

import { t } from "../../core/i18n.mjs";
import { MOD } from "../../core/ids.mjs";
import { referenceTo } from "../../core/lookup.mjs";
import { warn } from "../../core/notify.mjs";
import { MOST_ACTORS } from "../../generated/protocol.mjs";
import { act } from "../../net/requests.mjs";
import { asCandidates, membersOf } from "../../ui/forms/members.mjs";
import {
  CHALLENGE,
  CONFLICT,
  MOONLIGHT,
  VEHICLE,
  isA,
  selected,
  everyCharacter,
  openChallenges,
  openConflicts,
  sheetOf,
  visible,
} from "./actors.mjs";
import { InflictDialog } from "./dialogs/condition-dialogs.mjs";
import { GroupTestDialog } from "./dialogs/group-test-dialog.mjs";
import { enlistSelected } from "./models/participants.mjs";
import { rowsOf } from "./tables/tables.mjs";

/**
 * Starts a new scene or scenario, which frees the traits and reputations that have been used.
 * @param {"scene" | "scenario"} span
 */
async function begin(span) {
  const everyone = everyCharacter();
  // NPCs that no card has changed are left out, to keep the card short. The others are included even with
  // nothing to free, since undoing an earlier scene would otherwise mark their traits as used again.
  const concerned = everyone.filter((actor) => {
    const { attempts, traits } = sheetOf(actor);
    const used = attempts > 0 || Object.values(traits).some(({ uses }) => uses > 0);
    return used || actor.hasPlayerOwner || actor.getFlag(MOD, "stamp");
  });
  const actors = (concerned.length > 0 ? concerned : everyone.slice(0, 1)).map((actor) => actor.uuid);
  if (actors.length === 0) return warn(t("ml.begin.nobody"));
  for (let first = 0; first < actors.length; first += MOST_ACTORS) {
    await act(
      { type: "act", action: { type: "ml.begin", span }, actors: actors.slice(first, first + MOST_ACTORS) },
      "begin",
    );
  }
}

/**
 * Creates a challenge or a conflict. If the name is taken it gets a number, to tell their cards apart.
 * @param {string} type
 * @param {string} stem
 * @param {object} [system]
 */
function create(type, stem, system = {}) {
  const taken = new Set(visible(type).map((actor) => actor.name));
  let name = stem;
  for (let number = 2; taken.has(name); number++) name = `${stem} ${number}`;
  return Actor.create(/** @type {any} */ ({ type, name, system }));
}

/** @type {Record<string, () => unknown>} */
const FOR_THE_GM = {
  scene: () => begin("scene"),
  scenario: () => begin("scenario"),
  challenge: () => create(CHALLENGE, t("ml.challenge.name")),
  conflict: () =>
    create(CONFLICT, t("ml.conflict.name"), {
      kind: Object.keys(rowsOf("conflicts")).at(0),
      participants: enlistSelected(),
    }),
  test: callForTest,
  condition: openInflict,
};

/** @param {Actor.Implementation} actor */
export const showPanel = (actor) => /** @type {any} */ (actor.sheet).render({ force: true });

/** @returns {import("../../core/registry.mjs").Tool[]} */
export const tools = () => [
  ...Object.entries(game.user.isGM ? FOR_THE_GM : {}).map(([key, run]) => ({
    key,
    label: t(`ml.begin.${key}`),
    run,
  })),
  ...[...openChallenges(), ...openConflicts()].map((actor) => ({
    key: actor.uuid,
    label: actor.name,
    run: () => showPanel(actor),
  })),
];

/** Asks the selected characters' players, or else the whole party, to roll. NPCs alone roll in secret. */
function callForTest() {
  const chosen = selected(MOONLIGHT);
  const isAsked = (/** @type {Actor.Implementation} */ actor) =>
    chosen.length > 0 ? chosen.includes(actor) : actor.hasPlayerOwner;
  const candidates = asCandidates(
    membersOf((actor) => isA(actor, MOONLIGHT)),
    isAsked,
  );
  const called = chosen.length === 0 || chosen.some((actor) => actor.hasPlayerOwner);
  const action = { type: "ml.group_test", called };
  return GroupTestDialog.open({ action, candidates, mode: called ? "public" : "secret" });
}

/** A condition for the selected tokens, or else for whoever the GM ticks. */
function openInflict() {
  const actors = selected(MOONLIGHT, VEHICLE).map(referenceTo);
  const members = membersOf((actor) => isA(actor, MOONLIGHT, VEHICLE));
  const candidates = actors.length > 0 ? undefined : asCandidates(members, () => false);
  const action = { type: "ml.inflict", condition: Object.keys(rowsOf("conditions")).at(0) };
  return InflictDialog.open({ action, actors, candidates });
}

/** @type {import("../../core/registry.mjs").Game["tokenTools"]} */
export const tokenTools = {
  call: { title: "hud.call", icon: "fa-solid fa-bullhorn", run: callForTest },
  damage: { title: "ml.begin.inflict", icon: "fa-solid fa-burst", run: openInflict },
  challenge: { title: "ml.begin.challenge", icon: "fa-solid fa-flag", run: FOR_THE_GM.challenge },
  conflict: { title: "ml.begin.conflict", icon: "fa-solid fa-hand-fist", run: FOR_THE_GM.conflict },
  scene: { title: "ml.begin.scene", icon: "fa-solid fa-clapperboard", run: FOR_THE_GM.scene },
};
