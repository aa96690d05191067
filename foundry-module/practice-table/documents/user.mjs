import { CONST } from "../core/constants.mjs";
import { setup } from "../core/setup.mjs";
import { NotModelled, strict } from "../core/strict.mjs";
import { StringField } from "../data/fields.mjs";
import { AREA_PERMISSION } from "./areas.mjs";
import { Document, idField } from "./document.mjs";
import { DocumentCollection } from "./registry.mjs";
import { numberField } from "./token.mjs";

const ROLES = CONST.USER_ROLES;

/** The least role that has each permission in a new world. */
const PERMISSIONS = {
  [AREA_PERMISSION]: ROLES.PLAYER,
  ACTOR_CREATE: ROLES.ASSISTANT,
  ITEM_CREATE: ROLES.ASSISTANT,
  SETTINGS_MODIFY: ROLES.ASSISTANT,
  TOKEN_CREATE: ROLES.ASSISTANT,
  TOKEN_DELETE: ROLES.ASSISTANT,
};

export class User extends Document {
  static metadata = { name: "User", embedded: {}, hasTypeData: false };

  active = false;
  targets = strict("User.targets", new Set());

  static defineSchema() {
    return {
      ...super.defineSchema(),
      name: new StringField({ required: true, blank: false }),
      role: numberField(ROLES.PLAYER, { choices: Object.values(ROLES) }),
      color: new StringField({ required: true, initial: "#8fa6d9" }),
      character: idField(),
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
