import { t } from "../../core/i18n.mjs";
import { iconPath } from "../../core/ids.mjs";
import { html } from "../../core/markup.mjs";
import { launch } from "../../ui/launch.mjs";
import { sends } from "../../ui/pending.mjs";
import { isRepeat } from "../../ui/window.mjs";
import { DamageDialog } from "./combat/damage-dialog.mjs";
import { ImpactDialog } from "./combat/impact-dialog.mjs";
import { onWeaponClick, weaponList } from "./combat/weapon-list.mjs";
import { openStress } from "./mind/stress-dialog.mjs";
import { isCharacter } from "./models/character.mjs";
import { onSpecialActionClick, sleightList } from "./sheet/special-actions.mjs";
import { openGroupTest } from "./skill-tests/test-dialog.mjs";

const ON_THE_RIGHT = ["impact", "tick"];

/** @type {Record<string, (actors: string[]) => unknown>} */
const BUTTONS = {
  damage: (actors) => DamageDialog.open({ action: { type: "ep.damage" }, actors }),
  test: openGroupTest,
  stress: openStress,
  impact: (actors) => ImpactDialog.open({ action: { type: "ep.fall" }, actors }),
  tick: (actors) => launch({ action: { type: "ep.tick", moment: "whole_turn" }, actors }, "tick"),
};

/**
 * @param {Actor.Implementation} actor
 * @param {HTMLElement} element
 */
function addWeapons(actor, element) {
  const panel = Object.assign(document.createElement("div"), {
    className: "epbridge themed theme-dark ep-hud-weapons",
  });
  panel.innerHTML = html`${weaponList(actor)}${sleightList(actor)}`.source;
  panel.addEventListener("click", (event) => onSpecialActionClick(actor, event));
  panel.addEventListener("click", (event) => onWeaponClick(actor, event));
  element.append(panel);
}

/**
 * @param {TokenDocument.Implementation} own
 * @param {HTMLElement} element
 */
export function addHudButtons(own, element) {
  if (!own.actor) return;
  addWeapons(own.actor, element);
  if (!game.user.isGM) return;
  for (const [name, open] of Object.entries(BUTTONS)) {
    const column = element.querySelector(ON_THE_RIGHT.includes(name) ? ".col.right" : ".col.left");
    const label = t(`hud.${name}`);
    const button = html`<button type="button" class="control-icon ep-hud" aria-label="${label}"
      data-tooltip="${label}" ${sends(name)}><img src="${iconPath(name)}" alt=""></button>`;
    column?.insertAdjacentHTML("beforeend", button.source);
    column?.lastElementChild?.addEventListener("click", (event) => {
      if (isRepeat(event)) return;
      const tokens = new Set([...(canvas.tokens?.controlled ?? []).map((token) => token.document), own]);
      open([...tokens].filter((token) => isCharacter(token.actor)).map((token) => token.uuid));
    });
  }
}
