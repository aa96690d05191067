import { DamageDialog } from "./damage-dialog.mjs";
import { TestDialog } from "./test-dialog.mjs";

/**
 * The dialog that amends each kind of action. A kind with none can only be undone.
 * @type {Record<string, {amend(card: Wire.Card): unknown}>}
 */
export const DIALOGS = { "ep.damage": DamageDialog, "ep.test": TestDialog };
