// Makes Projet Moonlight known to Foundry and to the rest of the module.

import { ICONS } from "../../../game-data/moonlight.mjs";
import { addStatus } from "../../core/compat.mjs";
import { MOD, iconPath } from "../../core/ids.mjs";
import { toolsChanged } from "../../core/registry.mjs";
import { chosenRules, registerRule, registerRules } from "../../core/settings.mjs";
import { sightChanged } from "../../core/visibility.mjs";
import { actorModels, forTheRules } from "../../documents/models.mjs";
import { offerBars } from "../../documents/register.mjs";
import { statusId } from "../../documents/statuses.mjs";
import { FIELDS } from "../../generated/protocol.mjs";
import { scheduleRefresh } from "../../relay/derived.mjs";
import { CHALLENGE, CONFLICT, MOONLIGHT, VEHICLE, isA, sheetsChanged, visible } from "./actors.mjs";
import { AcquireDialog } from "./dialogs/acquire-dialog.mjs";
import { BeginDialog } from "./dialogs/begin-dialog.mjs";
import { InflictDialog, RecoveryDialog } from "./dialogs/condition-dialogs.mjs";
import { ExchangeDialog } from "./dialogs/exchange-dialog.mjs";
import { GroupTestDialog } from "./dialogs/group-test-dialog.mjs";
import { ReservesDialog } from "./dialogs/reserves-dialog.mjs";
import { SkillDialog } from "./dialogs/skill-dialog.mjs";
import { IntrusionDialog, PsiDialog } from "./dialogs/special-action-dialogs.mjs";
import { ACTOR_SHAPES } from "./generated/shapes.mjs";
import { extendHud, refreshHud } from "./hud.mjs";
import {
  ChallengeBehaviour,
  ConflictBehaviour,
  EgoBehaviour,
  PlacedBehaviour,
} from "./models/behaviours.mjs";
import { withReserves } from "./models/participants.mjs";
import { reserveGauges, withReserveBar } from "./models/reserves.mjs";
import { watchStaleReserves } from "./models/stale-reserves.mjs";
import { ChallengePanel } from "./sheets/challenge-panel.mjs";
import { EgoSheet } from "./sheets/character-sheet.mjs";
import { ConflictPanel } from "./sheets/conflict-panel.mjs";
import { VehicleSheet } from "./sheets/vehicle-sheet.mjs";
import { shortcuts } from "./shortcuts.mjs";
import { TablesEditor } from "./tables/tables-editor.mjs";
import { corrections } from "./tables/tables.mjs";
import { showPanel, tokenTools, tools } from "./tools.mjs";

/** @type {Record<string, import("../../documents/models.mjs").Shape>} */
const SHAPES = ACTOR_SHAPES;

/** What the types that can have conditions, characters and vehicles, have in common. */
const WITH_CONDITIONS = {
  statuses: ICONS.map((icon) => `ml_${icon}`),
  rules: () => corrections().conditions,
  barNames: { reserve: "ml.conflict.reserve", karma: "ml.karma.name" },
  extendHud,
};
const PANEL = { statuses: [], rules: () => null };

/** @type {import("../../core/registry.mjs").ActorType["inputs"]} */
const inputs = ({ type }, system) => forTheRules(SHAPES[type], { type, ...system });

/** @type {typeof inputs} */
const conflictInputs = (conflict, system) =>
  inputs(conflict, { ...system, participants: withReserves(conflict, system) });

const TYPES = [
  { type: MOONLIGHT, behaviour: EgoBehaviour, sheet: EgoSheet, ...WITH_CONDITIONS, gauges: reserveGauges },
  { type: VEHICLE, behaviour: PlacedBehaviour, sheet: VehicleSheet, ...WITH_CONDITIONS },
  { type: CHALLENGE, behaviour: ChallengeBehaviour, sheet: ChallengePanel, ...PANEL },
  { type: CONFLICT, behaviour: ConflictBehaviour, sheet: ConflictPanel, ...PANEL, inputs: conflictInputs },
];

/**
 * Redraws the buttons and windows that may show this actor.
 * @param {Actor.Implementation} actor
 */
function follow(actor) {
  if (isA(actor, CHALLENGE, CONFLICT)) toolsChanged.send();
  if (isA(actor, MOONLIGHT, VEHICLE, CONFLICT)) sheetsChanged.send();
}

function registerStatuses() {
  for (const icon of ICONS) {
    const status = `ml_${icon}`;
    addStatus({ id: statusId(status), name: `EPBRIDGE.ml.name.${icon}`, img: iconPath(status), hud: false });
  }
}

function init() {
  const behaviours = Object.fromEntries(TYPES.map(({ type, behaviour }) => [type, behaviour]));
  Object.assign(CONFIG.Actor.dataModels, actorModels(SHAPES, behaviours));
  for (const { type, sheet } of TYPES) {
    const options = { types: [type], makeDefault: true, label: "Projet Moonlight" };
    foundry.applications.apps.DocumentSheetConfig.registerSheet(
      Actor,
      MOD,
      /** @type {any} */ (sheet),
      options,
    );
  }
  offerBars({ [MOONLIGHT]: { bar: ["reserve"], value: ["karma"] } });
  CONFIG.Actor.documentClass = /** @type {any} */ (withReserveBar(CONFIG.Actor.documentClass));
  Hooks.once("setup", registerStatuses);
  game.settings.registerMenu(MOD, "tables", {
    name: "EPBRIDGE.ml.tables.title",
    label: "EPBRIDGE.ml.tables.open",
    hint: "EPBRIDGE.ml.tables.about",
    icon: "fa-solid fa-table",
    type: TablesEditor,
    restricted: true,
  });
  sheetsChanged.listen(refreshHud);
  // A conflict's figures depend on its participants' sheets.
  sheetsChanged.listen(() => visible(CONFLICT).forEach(scheduleRefresh));
  watchStaleReserves();
  Hooks.on("createActor", (actor) => {
    follow(actor);
    if (isA(actor, CHALLENGE, CONFLICT) && actor.visible && !actor.pack) showPanel(actor);
  });
  Hooks.on("updateActor", follow);
  Hooks.on("deleteActor", follow);
  Hooks.on("updateToken", ({ actor }) => actor && follow(actor));
  sightChanged.listen(() => sheetsChanged.send());
}

/** @type {import("../../core/registry.mjs").Game} */
export const moonlight = {
  id: "moonlight",
  prefix: "ml.",
  actorTypes: Object.fromEntries(
    TYPES.map(({ type, behaviour, sheet, ...rest }) => [
      type,
      { inputs, blanks: SHAPES[type].blanks, ...rest },
    ]),
  ),
  defaultType: MOONLIGHT,
  isCharacter: (actor) => isA(actor, MOONLIGHT),
  dialogs: {
    "ml.acquire": AcquireDialog,
    "ml.begin": BeginDialog,
    "ml.conceal": IntrusionDialog,
    "ml.exchange": ExchangeDialog,
    "ml.group_test": GroupTestDialog,
    "ml.inflict": InflictDialog,
    "ml.oppose": SkillDialog,
    "ml.psi": PsiDialog,
    "ml.recover": RecoveryDialog,
    "ml.reserves": ReservesDialog,
    "ml.test": SkillDialog,
  },
  tools,
  tokenTools,
  shortcuts,
  sample: "moonlight.json",
  registerSettings() {
    registerRules(FIELDS.MoonlightSettings);
    registerRule("corrections", { config: false, type: Object, default: {} });
  },
  settings: () => ({ moonlight: { ...chosenRules(FIELDS.MoonlightSettings), corrections: corrections() } }),
  init,
};
