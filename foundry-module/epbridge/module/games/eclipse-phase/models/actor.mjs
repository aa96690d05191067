import { STATUSES } from "../../../../game-data/eclipse-phase.mjs";
import { currentMode } from "../../../core/compat.mjs";
import { t } from "../../../core/i18n.mjs";
import { referenceTo } from "../../../core/lookup.mjs";
import { warn } from "../../../core/notify.mjs";
import { statusId } from "../../../documents/statuses.mjs";
import { isBridgeUp } from "../../../net/presence.mjs";
import { act } from "../../../net/requests.mjs";
import { isCharacter } from "./character.mjs";
import { isCondition, setCondition } from "./conditions.mjs";

/** @type {Record<string, Wire.TypeInBar["bar"]>} */
export const BARS = { "derived.health": "health", "derived.lucidity": "lucidity" };

/**
 * Extends the world's actor class, so that typing in a token's bar or clicking a status icon goes through the
 * rules. Actors of the world's own system behave as before.
 * @param {typeof Actor} Base
 */
export function withBridge(Base) {
  return class BridgedActor extends Base {
    /**
     * @override
     * @param {string} attribute
     * @param {number} value
     * @param {boolean} [isDelta]
     * @param {boolean} [isBar]
     * @returns {Promise<any>}
     */
    async modifyTokenAttribute(attribute, value, isDelta = false, isBar = true) {
      const bar = BARS[attribute];
      if (!bar || !isCharacter(this)) return super.modifyTokenAttribute(attribute, value, isDelta, isBar);
      if (!Number.isInteger(value)) return warn(t("bar.unreadable"));
      const action = /** @type {const} */ ({ type: "ep.bar", bar, value, relative: isDelta });
      await act({ type: "act", action, actors: [referenceTo(this)], mode: currentMode() });
      return this;
    }

    /**
     * A click on a condition's icon adds or removes the stored condition. The relay then draws the icon,
     * by calling this with `iconOnly`.
     * @override
     * @param {string} id
     * @param {{active?: boolean, overlay?: boolean, iconOnly?: boolean}} [options]
     * @returns {Promise<any>}
     */
    async toggleStatusEffect(id, { iconOnly = false, ...options } = {}) {
      const status = STATUSES.find((each) => statusId(each) === id);
      if (iconOnly || !status || !isCondition(status) || !isCharacter(this)) {
        return super.toggleStatusEffect(id, options);
      }
      const active = options.active ?? !this.statuses.has(id);
      await setCondition(this, status, active);
      return isBridgeUp() ? active : super.toggleStatusEffect(id, { active });
    }
  };
}
