import { t } from "../../../core/i18n.mjs";
import { html } from "../../../core/markup.mjs";
import { truncateName } from "../../../documents/snapshots.mjs";
import { FIELDS } from "../../../generated/protocol.mjs";
import {
  choicesOf,
  labelled,
  named,
  numberBox,
  picker,
  segments,
  textBox,
  tickBox,
} from "../../../ui/forms/controls.mjs";
import { PoolDialog } from "./pool-dialog.mjs";

const RARITIES = ["very_common", "common", "uncommon", "rare"];

/** Calling on a reputation for goods or a service. */
export class AcquireDialog extends PoolDialog {
  /** @override */
  static DEFAULT_OPTIONS = { window: { title: "EPBRIDGE.ml.rep.acquisition" } };

  /** @override */
  usualSkill() {
    return null;
  }

  get #purchase() {
    const { economy = "new", rarity = "common", blueprints } = this.values;
    return {
      economy,
      rarity,
      price: this.number("price"),
      blueprints: Boolean(blueprints),
      points_bought: economy === "new" ? 0 : this.number("points_bought"),
      override: this.optional("override"),
    };
  }

  /** @override */
  purpose() {
    const { reputation, thing = "", wait = "" } = this.values;
    return {
      action: {
        type: "ml.acquire",
        reputation,
        purchase: this.#purchase,
        thing: truncateName(thing),
        wait: truncateName(wait),
      },
    };
  }

  /** @override */
  purposeFields() {
    const [{ values }, { economy, rarity }, bounds] = [this, this.#purchase, FIELDS.Purchase];
    const points = numberBox(named("points_bought"), values.points_bought, bounds.points_bought, 0);
    return html`<div class="ep-row" data-key="thing">
        ${labelled(t("ml.rep.thing"), textBox(named("thing"), values.thing))}
        ${labelled(t("ml.rep.price"), numberBox(html`name="price" data-first`, values.price, bounds.price, 0))}
        ${labelled(t("ml.rarity.label"), picker(named("rarity"), rarity, choicesOf("ml.rarity", RARITIES)))}
      </div>
      ${segments("economy", economy, t("ml.economy.label"), choicesOf("ml.economy", ["new", "transitional"]))}
      <div class="ep-row" data-key="means">
        ${tickBox(named("blueprints"), values.blueprints, t("ml.rep.blueprints"))}
        ${economy !== "new" && labelled(t("ml.rep.points"), points)}
      </div>
      ${
        game.user.isGM &&
        html`<div class="ep-row" data-key="ruling">
          ${labelled(t("ml.rep.override"), numberBox(named("override"), values.override, bounds.override, t("ml.by_the_book")))}
          ${labelled(t("ml.rep.wait"), textBox(named("wait"), values.wait, t("ml.rep.waits.gm")))}</div>`
      }`;
  }
}
