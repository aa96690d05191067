import { t } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { html } from "../core/markup.mjs";
import { warn } from "../core/notify.mjs";
import { GAMES, gameById } from "../core/registry.mjs";
import { DEFAULT_ADDRESS } from "../core/settings.mjs";
import { addSample, hasSample } from "../documents/sample.mjs";
import { link } from "../relay/link.mjs";
import { mayRelay } from "../relay/relay.mjs";
import { choicesOf } from "./forms/controls.mjs";
import { choice, group, note, row, text, tick } from "./forms/fields.mjs";
import { FormDialog } from "./forms/form-dialog.mjs";
import { ownStatus } from "./status.mjs";

const ID = "epbridge-pairing";
// A one-line box may drop the line breaks of a paste, so a word can follow the code directly.
const CODE = /\b[0-9A-Z]{4}(-[0-9A-Z]{4}){4}/i;
const ADDRESS = /wss?:\/\/(\[[0-9a-f:]+\]|[\w.-]+)(:\d{1,5})?/i;

/**
 * The bridge's address from what was typed, which may be only a port, or a host without its scheme.
 * @param {string} typed
 */
function addressFrom(typed) {
  const address = typed.trim().replace(/^http/i, "ws");
  if (/^\d+$/.test(address)) return DEFAULT_ADDRESS.replace(/\d+$/, address);
  return !address ? DEFAULT_ADDRESS : address.includes("://") ? address : `ws://${address}`;
}

const isHosted = () => !["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** The settings that any game asks for on a first run. */
const gameSettings = () =>
  /** @type {"system"[]} */ (GAMES.flatMap(({ firstRun = {} }) => Object.keys(firstRun)));

/** Connects this browser to a bridge and, on a first run, asks which game the world plays. */
class PairingDialog extends FormDialog {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: ID,
    tag: "form",
    window: { title: "EPBRIDGE.pairing.title" },
    position: { width: 500 },
    form: { handler: PairingDialog.#onSubmit, closeOnSubmit: false },
    actions: { adopt: PairingDialog.#adopt },
  };

  /**
   * @override
   * @type {import("./forms/fields.mjs").Values}
   */
  values = {
    code: "",
    sample: game.actors.size === 0,
    address: game.settings.get(MOD, "address"),
    system: game.settings.get(MOD, "system"),
    ...Object.fromEntries(gameSettings().map((key) => [key, game.settings.get(MOD, key)])),
  };
  #submitted = false;
  #lacksCode = false;

  /** @override */
  signals() {
    return [link.changed];
  }

  /** @override */
  refresh() {
    if (this.#submitted && ownStatus().colour === "green") this.#finish();
    else this.render();
  }

  /** Close, and add the sample scene. It is added only now, since the bridge works out its characters' totals. */
  async #finish() {
    const { system } = this.values;
    const wanted = this.values.sample && !hasSample(system);
    this.values.sample = this.#submitted = false;
    this.close();
    if (!wanted) return;
    try {
      await addSample(system);
      ui.notifications.info(t(`first_run.try.${system}`), { permanent: true });
    } catch (error) {
      warn(t("first_run.no_sample", { cause: /** @type {Error} */ (error).message }));
    }
  }

  #bridgeStep() {
    // The stored code is never shown, in case the GM's screen is shared.
    const kept = game.settings.get(MOD, "code") ? t("pairing.kept") : "XXXX-XXXX-XXXX-XXXX-XXXX";
    return [
      html`<p>${t("first_run.how")}</p>`,
      row(
        text("code", t("pairing.code"), { placeholder: kept, first: true }),
        text("address", t("pairing.address")),
      ),
      isHosted() && note(t("first_run.hosted")),
    ];
  }

  #gameStep() {
    const systems = GAMES.map(({ id }) => id);
    return [
      choice("system", t("settings.system.name"), choicesOf("settings.system", systems)),
      Object.entries(gameById(this.values.system)?.firstRun ?? {}).map(([key, values]) =>
        choice(key, t(`settings.${key}.name`), choicesOf(`settings.${key}`, values), {
          hint: t(`settings.${key}.hint`),
        }),
      ),
    ];
  }

  /** @override */
  view() {
    const { colour, label, remedy } = ownStatus();
    const steps = Object.entries({
      bridge: this.#bridgeStep(),
      game: this.#gameStep(),
      sample:
        !hasSample(this.values.system) &&
        tick("sample", t("first_run.sample"), { hint: t("first_run.sample_hint") }),
    }).map(([key, fields], index) =>
      group(
        (inner) => html`<section class="ep-stage" data-key="${key}">
          <h3><span>${index + 1}</span> ${t(`first_run.step.${key}`)}</h3>${inner}</section>`,
        fields,
      ),
    );
    return html`<div class="ep-scroll">${this.draw(steps)}</div>
      ${
        link.state !== "no_code" &&
        html`<p class="ep-standing" role="status"><span class="ep-lamp" data-colour="${colour}"></span>
          <b>${label}</b> ${remedy}</p>`
      }
      ${this.#lacksCode && html`<p class="ep-warning" role="alert">${t("first_run.no_code")}</p>`}
      <footer class="ep-submit">
        <button type="submit" class="ep-main">${t("pairing.connect")}</button>
        ${link.state === "other_bridge" && html`<button type="button" data-action="adopt">${t("pairing.adopt")}</button>`}
      </footer>`;
  }

  /** @this {PairingDialog} */
  static #adopt() {
    this.#submitted = true;
    link.adopt();
  }

  /** @this {PairingDialog} */
  static async #onSubmit() {
    const { values } = this;
    // All that the terminal printed may be pasted; it holds the address too.
    const code = values.code.match(CODE)?.[0] ?? values.code.trim().slice(0, 100);
    values.address = values.code.match(ADDRESS)?.[0] ?? addressFrom(values.address);
    await game.settings.set(MOD, "system", values.system);
    for (const key of gameSettings()) await game.settings.set(MOD, key, values[key]);
    await game.settings.set(MOD, "address", values.address);
    if (code) await game.settings.set(MOD, "code", code);
    this.#lacksCode = !game.settings.get(MOD, "code");
    this.#submitted = true;
    if (ownStatus().colour === "red") link.restart();
    this.refresh();
  }
}

export function openPairing() {
  const open = foundry.applications.instances.get(ID);
  (open ?? new PairingDialog()).render({ force: true });
}

/** Opens for the GM of a world that was never paired. Other GMs can pair from the status light. */
export function offerPairing() {
  if (mayRelay() && !game.settings.get(MOD, "code") && !game.settings.get(MOD, "bridge")) openPairing();
}

export function registerPairingMenu() {
  game.settings.registerMenu(MOD, "pairing", {
    name: "EPBRIDGE.pairing.title",
    label: "EPBRIDGE.pairing.connect",
    hint: "EPBRIDGE.pairing.how",
    icon: "fa-solid fa-link",
    type: PairingDialog,
    restricted: true,
  });
}
