import { AmbushDialog } from "./ambush-dialog.mjs";
import { AttackDialog } from "./combat/attack-dialog.mjs";
import { ImpactDialog } from "./combat/impact-dialog.mjs";
import { ReloadDialog } from "./combat/reload-dialog.mjs";
import { DamageDialog } from "./damage-dialog.mjs";
import { TestDialog } from "./test-dialog.mjs";

/**
 * The dialog that amends each kind of action. A kind with none can only be undone.
 * @type {Record<string, {amend(card: Wire.Card): unknown, retry(act: Omit<Wire.Act, "type">): unknown}>}
 */
export const DIALOGS = {
  "ep.ambush": AmbushDialog,
  "ep.attack": AttackDialog,
  "ep.collision": ImpactDialog,
  "ep.fall": ImpactDialog,
  "ep.reload": ReloadDialog,
  "ep.damage": DamageDialog,
  "ep.test": TestDialog,
};
