import { MOD } from "../ids.mjs";
import { link } from "../relay/link.mjs";
import { mayRelay } from "../relay/relay.mjs";
import { DEFAULT_ADDRESS, PROFILES, SYSTEMS } from "../settings.mjs";
import { t } from "../words.mjs";
import { labelled, named, picker, textBox } from "./controls.mjs";
import { html } from "./markup.mjs";
import { ownStatus } from "./status.mjs";
import { drawn } from "./window.mjs";

/** @import { Choice } from "./controls.mjs" */

const ID = "epbridge-pairing";
const CODE = /\b[0-9A-Z]{4}(-[0-9A-Z]{4}){4}\b/i;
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

class PairingDialog extends drawn(foundry.applications.api.ApplicationV2) {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: ID,
    classes: ["epbridge", "ep-dialog"],
    tag: "form",
    window: { title: "EPBRIDGE.pairing.title" },
    position: { width: 460 },
    form: { handler: PairingDialog.#onSubmit, closeOnSubmit: false },
    actions: { adopt: PairingDialog.#adopt },
  };

  /** @type {Record<string, string>} */
  #values = {
    code: "",
    address: game.settings.get(MOD, "address"),
    system: game.settings.get(MOD, "system"),
    profile: game.settings.get(MOD, "profile"),
  };
  #submitted = false;

  /** @override */
  signals() {
    return [link.changed];
  }

  /** @override */
  refresh() {
    if (this.#submitted && ownStatus().colour === "green") this.close();
    else this.render();
  }

  /** @override */
  view() {
    const { colour, label, remedy } = ownStatus();
    const { code, address, system, profile } = this.#values;
    const systems = SYSTEMS.map((key) => /** @type {Choice} */ ([key, t(`settings.system.${key}`)]));
    const profiles = PROFILES.map((key) => /** @type {Choice} */ ([key, t(`settings.profile.${key}`)]));
    // The stored code is never shown, in case the GM's screen is shared.
    const kept = game.settings.get(MOD, "code") ? t("pairing.kept") : "XXXX-XXXX-XXXX-XXXX-XXXX";
    return html`<div class="ep-scroll">
        <p>${t("pairing.how")}</p>
        ${labelled(t("pairing.code"), textBox(named("code"), code, kept))}
        ${labelled(t("pairing.address"), textBox(named("address"), address))}
        ${labelled(t("settings.system.name"), picker(named("system"), system, systems))}
        ${
          system === "eclipse_phase" &&
          html`${labelled(t("settings.profile.name"), picker(named("profile"), profile, profiles))}
            <p class="ep-hint">${t("settings.profile.hint")}</p>`
        }
        ${
          link.state !== "no_code" &&
          html`<p class="ep-standing" role="status"><span class="ep-lamp" data-colour="${colour}"></span>
            <b>${label}</b> ${remedy}</p>`
        }
      </div>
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
      const { name, value } = /** @type {HTMLInputElement} */ (target);
      this.#values[name] = value;
      if (name === "system") this.render();
    });
    this.element.querySelector("input")?.focus();
  }

  /**
   * A world that names no bridge takes the first that connects.
   * @this {PairingDialog}
   */
  static async #adopt() {
    this.#submitted = true;
    await game.settings.set(MOD, "bridge", "");
  }

  /** @this {PairingDialog} */
  static async #onSubmit() {
    const values = this.#values;
    // All that the terminal printed may be pasted; it holds the address too.
    const code = values.code.match(CODE)?.[0] ?? values.code.trim().slice(0, 100);
    values.address = values.code.match(ADDRESS)?.[0] ?? addressFrom(values.address);
    await game.settings.set(MOD, "system", values.system);
    await game.settings.set(MOD, "profile", values.profile);
    await game.settings.set(MOD, "address", values.address);
    if (code) await game.settings.set(MOD, "code", code);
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
