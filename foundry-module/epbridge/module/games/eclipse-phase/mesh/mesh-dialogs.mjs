import { ACCOUNTS, COUNTERMEASURES, MOVES, SUBVERSIONS } from "../../../../game-data/eclipse-phase.mjs";
import { t } from "../../../core/i18n.mjs";
import { find, truncateName } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { choicesOf, ladder } from "../../../ui/forms/controls.mjs";
import { recalled } from "../../../ui/targets.mjs";
import { stored } from "../models/character.mjs";
import { AttemptDialog } from "../skill-tests/attempt-dialog.mjs";

/** @import { Rows } from "../../../ui/forms/form-dialog.mjs" */

export class IntrudeDialog extends AttemptDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.mesh.intrusion" } };

  /**
   * An Infosec that is typed says more than a target, which may be left over from a fight.
   * @override
   */
  get aimed() {
    return !this.number("monitor");
  }

  /** The name that a system goes by until one is typed. */
  get #unnamed() {
    const [monitor] = this.targets().map(recalled);
    return truncateName(monitor ? t("mesh.system_of", { name: monitor.name }) : t("mesh.some_system"));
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
        this.subjectField(t("form.monitor"), t("form.no_monitor")),
        !find(this.values.subject ?? "") && {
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

  /** @override */
  build() {
    const built = super.build();
    return built && this.card && !this.aimed ? { ...built, retarget: this.targets() } : built;
  }
}

export class HackDialog extends AttemptDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.mesh.title" } };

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
        this.subjectField(t("form.monitor"), t("form.same_monitor")),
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
