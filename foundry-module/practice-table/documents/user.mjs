// Models the User document: roles, permissions and the hotbar.

import { CONST } from "../core/constants.mjs";
import { setup } from "../core/setup.mjs";
import { NotModelled, strict } from "../core/strict.mjs";
import { ForcedDeletion } from "../data/changes.mjs";
import { ObjectField, StringField } from "../data/fields.mjs";
import { AREA_PERMISSION } from "./areas.mjs";
import { Document, idField } from "./document.mjs";
import { DocumentCollection } from "./registry.mjs";
import { numberField } from "./token.mjs";

const ROLES = CONST.USER_ROLES;

/** The lowest role that has each permission in a new world. */
const PERMISSIONS = {
  [AREA_PERMISSION]: ROLES.PLAYER,
  ACTOR_CREATE: ROLES.ASSISTANT,
  ITEM_CREATE: ROLES.ASSISTANT,
  MACRO_SCRIPT: ROLES.PLAYER,
  SETTINGS_MODIFY: ROLES.ASSISTANT,
  TOKEN_CREATE: ROLES.ASSISTANT,
  TOKEN_DELETE: ROLES.ASSISTANT,
};

const SLOTS = Array.from({ length: 50 }, (_none, index) => index + 1);

function emptied(slot) {
  return setup.generation >= 14 ? { [slot]: new ForcedDeletion() } : { [`-=${slot}`]: null };
}

export class User extends Document {
  static metadata = { name: "User", embedded: {}, hasTypeData: false };

  active = false;
  viewedScene = null;
  targets = strict("User.targets", new Set());

  static defineSchema() {
    return {
      ...super.defineSchema(),
      name: new StringField({ required: true, blank: false }),
      role: numberField(ROLES.PLAYER, { choices: Object.values(ROLES) }),
      color: new StringField({ required: true, initial: "#8fa6d9" }),
      character: idField(),
      hotbar: new ObjectField(),
    };
  }

  get character() {
    return game.actors.get(this._source.character) ?? null;
  }

  get isGM() {
    return this.hasRole("ASSISTANT");
  }

  get isSelf() {
    return this.id === setup.user;
  }

  get isActiveGM() {
    return this === game.users.activeGM;
  }

  hasRole(role) {
    return this.role >= (typeof role === "string" ? ROLES[role] : role);
  }

  getHotbarMacros(page = 1) {
    const held = (slot) => ({ slot, macro: game.macros.get(this.hotbar[slot]) ?? null });
    return SLOTS.slice((page - 1) * 10, page * 10).map(held);
  }

  async assignHotbarMacro(macro, slot, { fromSlot } = {}) {
    slot = Number(slot ?? SLOTS.find((each) => !(each in this.hotbar)));
    if (!SLOTS.includes(slot)) throw new Error("A hotbar slot is a number from 1 to 50.");
    const put = (at, id) => (id ? { [at]: id } : emptied(at));
    const swapped = fromSlot && Number(fromSlot) !== slot && put(fromSlot, this.hotbar[slot]);
    return this.update({ hotbar: { ...swapped, ...put(slot, macro?.id) } });
  }

  can(permission) {
    if (!(permission in PERMISSIONS)) throw new NotModelled(`the permission ${permission}`);
    return this.hasRole(PERMISSIONS[permission]);
  }
}

export class Users extends DocumentCollection {
  get current() {
    return this.get(setup.user);
  }

  get players() {
    return this.filter((user) => !user.isGM);
  }

  get activeGM() {
    const present = this.filter((user) => user.active && user.isGM);
    return present.sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}
