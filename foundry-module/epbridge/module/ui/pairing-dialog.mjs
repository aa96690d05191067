import { t } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { html } from "../core/markup.mjs";
import { warn } from "../core/notify.mjs";
import { GAMES, gameById } from "../core/registry.mjs";
import { DEFAULT_ADDRESS } from "../core/settings.mjs";
import { addSample, hasSample } from "../documents/sample.mjs";
import { link } from "../relay/link.mjs";
import { mayRelay } from "../relay/relay.mjs";
import { choicesOf, labelled, named, picker, textBox, tickBox } from "./forms/controls.mjs";
import { ownStatus } from "./status.mjs";
import { drawn } from "./window.mjs";

const ID = "epbridge-pairing";
// A one-line box may drop the line breaks of a paste, so a word can follow the code directly.
const CODE = /\b[0-9A-Z]{4}(-[0-9A-Z]{4}){4}/i;
const ADDRESS = /wss?:\/\/(\[[0-9a-f:]+\]|[\w.-]+)(:\d{1,5})?/i;

/**
 * A bare port, or a host without its scheme, means what it seems to.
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

class PairingDialog extends drawn(foundry.applications.api.ApplicationV2) {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: ID,
    classes: ["epbridge", "ep-dialog"],
    tag: "form",
    window: { title: "EPBRIDGE.pairing.title" },
    position: { width: 500 },
    form: { handler: PairingDialog.#onSubmit, closeOnSubmit: false },
    actions: { adopt: PairingDialog.#adopt },
  };

  /** @type {Record<string, string>} */
  #values = {
    code: "",
    address: game.settings.get(MOD, "address"),
    system: game.settings.get(MOD, "system"),
    ...Object.fromEntries(gameSettings().map((key) => [key, game.settings.get(MOD, key)])),
  };
  #sample = game.actors.size === 0;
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

  /** The sample waits for the bridge, which works out its characters' totals. */
  async #finish() {
    const { system } = this.#values;
    const wanted = this.#sample && !hasSample(system);
    this.#sample = this.#submitted = false;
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
    const { code, address } = this.#values;
    // The stored code is never shown, in case the GM's screen is shared.
    const kept = game.settings.get(MOD, "code") ? t("pairing.kept") : "XXXX-XXXX-XXXX-XXXX-XXXX";
    return html`<p>${t("first_run.how")}</p>
      <div class="ep-row">
        ${labelled(t("pairing.code"), textBox(named("code"), code, kept))}
        ${labelled(t("pairing.address"), textBox(named("address"), address))}
      </div>
      ${isHosted() && html`<p class="ep-hint">${t("first_run.hosted")}</p>`}`;
  }

  #gameStep() {
    const { system } = this.#values;
    const systems = choicesOf(
      "settings.system",
      GAMES.map(({ id }) => id),
    );
    const settings = Object.entries(gameById(system)?.firstRun ?? {}).map(([key, values]) => {
      const box = picker(named(key), this.#values[key], choicesOf(`settings.${key}`, values));
      return html`${labelled(t(`settings.${key}.name`), box)} <p class="ep-hint">${t(`settings.${key}.hint`)}</p>`;
    });
    return html`${labelled(t("settings.system.name"), picker(named("system"), system, systems))} ${settings}`;
  }

  #sampleStep() {
    return html`${tickBox(named("sample"), this.#sample, t("first_run.sample"))}
      <p class="ep-hint">${t("first_run.sample_hint")}</p>`;
  }

  /** @override */
  view() {
    const { colour, label, remedy } = ownStatus();
    const steps = {
      bridge: this.#bridgeStep(),
      game: this.#gameStep(),
      ...(!hasSample(this.#values.system) && { sample: this.#sampleStep() }),
    };
    return html`<div class="ep-scroll">${Object.entries(steps).map(
      ([key, fields], index) =>
        html`<section class="ep-stage" data-key="${key}"><h3><span>${index + 1}</span> ${t(`first_run.step.${key}`)}</h3>
          ${fields}</section>`,
    )}</div>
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

  /**
   * @override
   * @param {any} context
   * @param {any} options
   */
  async _onFirstRender(context, options) {
    await super._onFirstRender(context, options);
    this.element.addEventListener("input", ({ target }) => {
      const { name, value, checked } = /** @type {HTMLInputElement} */ (target);
      if (name === "sample") this.#sample = checked;
      else this.#values[name] = value;
      if (name === "system") this.render();
    });
    this.element.querySelector("input")?.focus();
  }

  /** @this {PairingDialog} */
  static #adopt() {
    this.#submitted = true;
    link.adopt();
  }

  /** @this {PairingDialog} */
  static async #onSubmit() {
    const values = this.#values;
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

/** Greets the first GM. Others can play through that GM's tab, and may pair from the light. */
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
