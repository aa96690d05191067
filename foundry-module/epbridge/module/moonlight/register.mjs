// Makes Projet Moonlight known to Foundry and to the rest of the module.

import { ICONS } from "../../game-data/moonlight.mjs";
import { statusId } from "../documents/conditions.mjs";
import { GAMES, KINDS, toolsChanged } from "../documents/kinds.mjs";
import { offerBars } from "../documents/register.mjs";
import { fitted } from "../documents/snapshots.mjs";
import { sightChanged } from "../documents/visibility.mjs";
import { addStatus } from "../generation.mjs";
import { MOD, iconPath } from "../ids.mjs";
import { notice } from "../relay/figures.mjs";
import { DIALOGS } from "../ui/dialogs.mjs";
import { AcquireDialog } from "./acquire-dialog.mjs";
import { CHALLENGE, CONFLICT, MOONLIGHT, VEHICLE, isA, sheetsChanged, visible } from "./actors.mjs";
import { BeginDialog } from "./begin-dialog.mjs";
import { ChallengePanel } from "./challenge-panel.mjs";
import { EgoSheet } from "./character-sheet.mjs";
import { InflictDialog, RecoveryDialog } from "./condition-dialogs.mjs";
import { ConflictPanel } from "./conflict-panel.mjs";
import { IntrusionDialog, PsiDialog } from "./deed-dialogs.mjs";
import { ExchangeDialog } from "./exchange-dialog.mjs";
import { dressHud, refreshHud } from "./hud.mjs";
import { watchLeftovers } from "./leftovers.mjs";
import { ChallengeData, ConflictData, EgoData, VehicleData } from "./models.mjs";
import { withReserves } from "./participants.mjs";
import { ReservesDialog } from "./reserves-dialog.mjs";
import { withReserveBar } from "./reserves.mjs";
import { SkillDialog } from "./skill-dialog.mjs";
import { TablesEditor } from "./tables-editor.mjs";
import { corrections } from "./tables.mjs";
import { showPanel, tools } from "./tools.mjs";
import { VehicleSheet } from "./vehicle-sheet.mjs";

const SUFFERS = {
  statuses: ICONS.map((icon) => `ml_${icon}`),
  rules: () => corrections().conditions,
  dressHud,
};
const SHARED = { statuses: [], rules: () => null };

/** @type {import("../documents/kinds.mjs").Kind["inputs"]} */
const inputs = ({ type }, { derived, notes, ...system }) =>
  JSON.parse(
    JSON.stringify({ type, ...system }, (_, value) => (typeof value === "string" ? fitted(value) : value)),
  );

/** @type {typeof inputs} */
const conflictInputs = (conflict, system) =>
  inputs(conflict, { ...system, participants: withReserves(conflict, system) });

const TYPES = [
  { type: MOONLIGHT, model: EgoData, sheet: EgoSheet, ...SUFFERS },
  { type: VEHICLE, model: VehicleData, sheet: VehicleSheet, ...SUFFERS },
  { type: CHALLENGE, model: ChallengeData, sheet: ChallengePanel, ...SHARED },
  { type: CONFLICT, model: ConflictData, sheet: ConflictPanel, ...SHARED, inputs: conflictInputs },
];

/** @param {Actor.Implementation} actor */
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

export function registerMoonlight() {
  GAMES.set("moonlight", { defaultType: MOONLIGHT, tools });
  for (const { type, model, sheet, ...kind } of TYPES) {
    KINDS.set(type, { inputs, ...kind });
    Object.assign(CONFIG.Actor.dataModels, { [type]: model });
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
  Object.assign(DIALOGS, {
    "ml.acquire": AcquireDialog,
    "ml.begin": BeginDialog,
    "ml.conceal": IntrusionDialog,
    "ml.exchange": ExchangeDialog,
    "ml.inflict": InflictDialog,
    "ml.oppose": SkillDialog,
    "ml.psi": PsiDialog,
    "ml.recover": RecoveryDialog,
    "ml.reserves": ReservesDialog,
    "ml.test": SkillDialog,
  });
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
  sheetsChanged.listen(() => visible(CONFLICT).forEach(notice));
  watchLeftovers();
  Hooks.on("createActor", (actor) => {
    follow(actor);
    if (isA(actor, CHALLENGE, CONFLICT) && actor.visible) showPanel(actor);
  });
  Hooks.on("updateActor", follow);
  Hooks.on("deleteActor", follow);
  Hooks.on("updateToken", ({ actor }) => actor && follow(actor));
  sightChanged.listen(() => sheetsChanged.send());
}
