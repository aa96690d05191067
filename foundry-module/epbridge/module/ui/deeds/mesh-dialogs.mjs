import { ACCOUNTS, COUNTERMEASURES, MOVES, SUBVERSIONS } from "../../../game-data/eclipse-phase.mjs";
import { stored } from "../../documents/character.mjs";
import { fitted } from "../../documents/snapshots.mjs";
import { FIELDS } from "../../generated/protocol.mjs";
import { choicesOf, ladder } from "../controls.mjs";
import { t } from "../../words.mjs";
import { AttemptDialog } from "./attempt.mjs";

/** @import { Rows } from "./form.mjs" */

export class IntrudeDialog extends AttemptDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.mesh.intrusion" } };

  /** @override */
  aimed = true;

  /** The name that a system goes by until one is typed. */
  get #unnamed() {
    const [monitor] = this.targeted;
    return fitted(monitor ? t("mesh.system_of", { name: monitor.name }) : t("mesh.some_system"));
  }

  /**
   * @override
   * @returns {Rows}
   */
  usual() {
    const { monitor, quality } = FIELDS.Intrude;
    return [
      [
        { name: "system", label: t("mesh.system"), text: true, hint: this.#unnamed, first: true },
        { name: "account", label: t("mesh.account.label"), choices: ladder("mesh.account", ACCOUNTS) },
      ],
      [
        (this.card || this.targeted.length === 0) && {
          name: "monitor",
          label: t("mesh.monitor"),
          bounds: monitor,
        },
        { name: "quality", label: t("mesh.quality"), bounds: quality },
      ],
      ["brute", "cyberbrain"].map((name) => ({ name, label: t(`mesh.${name}`) })),
    ];
  }

  /**
   * @override
   * @returns {Rows}
   */
  rarer() {
    return [...this.testFields(), ...this.taskFields({ skill: true })];
  }

  /** @override */
  hint() {
    return !this.card && t("mesh.hint");
  }

  /** @override */
  action() {
    return { system: this.#unnamed, ...super.action() };
  }
}

export class HackDialog extends AttemptDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.mesh.title" } };

  /** @override */
  aimed = true;

  /**
   * @override
   * @returns {Rows}
   */
  usual() {
    const { isGM } = game.user;
    const others = choicesOf("mesh.operation", [...MOVES, ...(isGM ? COUNTERMEASURES : [])]);
    return [
      [
        {
          name: "operation",
          label: t("mesh.operation.label"),
          choices: [...ladder("mesh.operation", SUBVERSIONS), ...others],
        },
      ],
      ...this.testFields(),
    ];
  }

  /**
   * @override
   * @returns {Rows}
   */
  rarer() {
    const monitor = { name: "monitor", label: t("mesh.monitor"), bounds: FIELDS.Hack.monitor };
    return [
      [game.user.isGM && { ...monitor, hint: t("mesh.as_before") }],
      ...this.taskFields({ skill: true }),
    ];
  }

  /** @override */
  hint() {
    const inside = this.actor && stored(this.actor).intrusions[this.values.intrusion];
    if (!inside || this.card) return false;
    const { system = "", status, account } = inside;
    return t("mesh.standing", {
      system,
      account: t(`mesh.account.${account}`),
      meaning: t(`mesh.meaning.${status}`),
    });
  }

  /** @override */
  action() {
    return { ...super.action(), intrusion: this.values.intrusion };
  }

  /** @override */
  get verb() {
    const rolls = this.foreseen?.parts.some(({ steps }) => steps?.length) ?? true;
    return t(rolls ? "dialog.roll" : "damage.apply");
  }
}
