import { CHOICES } from "../../../../game-data/moonlight.mjs";
import { t } from "../../../core/i18n.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import { choicesOf } from "../../../ui/forms/controls.mjs";
import { carried, choice, number, radios, row, text, tick } from "../../../ui/forms/fields.mjs";
import { PoolDialog } from "./pool-dialog.mjs";

/** Calling on a reputation for goods or a service. */
export class AcquireDialog extends PoolDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.rep.acquisition" } };

  /** @override */
  usualSkill() {
    return null;
  }

  /** @override */
  purposeFields() {
    const [bounds, choices] = [FIELDS.Purchase, CHOICES.Purchase];
    const { economy = bounds.economy.initial } = this.values.purchase ?? {};
    const economies = choicesOf("ml.economy", choices.economy);
    return [
      carried("reputation"),
      row(
        text("thing", t("ml.rep.thing")),
        number("purchase.price", t("ml.rep.price"), { ...bounds.price, first: true }),
        choice(
          "purchase.rarity",
          t("ml.rarity.label"),
          choicesOf("ml.rarity", choices.rarity),
          bounds.rarity,
        ),
      ),
      radios("purchase.economy", t("ml.economy.label"), economies, { ...bounds.economy, bare: true }),
      row(
        tick("purchase.blueprints", t("ml.rep.blueprints")),
        economy !== "new" && number("purchase.points_bought", t("ml.rep.points"), bounds.points_bought),
      ),
      game.user.isGM &&
        row(
          number("purchase.override", t("ml.rep.override"), {
            ...bounds.override,
            placeholder: t("ml.by_the_book"),
          }),
          text("wait", t("ml.rep.wait"), { placeholder: t("ml.rep.waits.gm") }),
        ),
    ];
  }
}
