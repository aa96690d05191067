// The self-test's window, which a GM opens from the settings.

import { t } from "../core/i18n.mjs";
import { MOD } from "../core/ids.mjs";
import { html } from "../core/markup.mjs";
import { drawn } from "../ui/window.mjs";
import { redacted, reportOf, summary } from "./report.mjs";
import { selfTest } from "./run.mjs";

/** @import { Result } from "./run.mjs" */

/** @param {Result} result */
const row = ({ id, status, detail }) =>
  html`<li data-key="${id}" data-status="${status}"><b>${t(`self_test.status.${status}`)}</b>
    <span>${t(`self_test.${id}`)} ${detail && html`<small>${redacted(detail)}</small>`}</span></li>`;

/** @param {Result[]} results */
function verdictView(results) {
  const having = (/** @type {Result["status"]} */ wanted) =>
    results.filter(({ status }) => status === wanted);
  const [failed, skipped, passed] = [having("failed"), having("skipped"), having("passed")];
  const [verdict, colour] = failed.length
    ? ["failed", "red"]
    : skipped.length
      ? ["skipped", "amber"]
      : ["passed", "green"];
  return html`<p class="ep-standing" role="status"><span class="ep-lamp" data-colour="${colour}"></span>
      <b>${summary(results)}</b> ${t(`self_test.verdict.${verdict}`)}</p>
    <ul class="ep-checks">${[...failed, ...skipped].map(row)}</ul>
    <details><summary>${t("self_test.show_passed")}</summary><ul class="ep-checks">${passed.map(row)}</ul></details>
    <textarea readonly rows="5" aria-label="${t("self_test.report")}">${reportOf(results)}</textarea>`;
}

class SelfTestDialog extends drawn(foundry.applications.api.ApplicationV2) {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "epbridge-self-test",
    classes: ["epbridge", "ep-dialog"],
    window: { title: "EPBRIDGE.self_test.title" },
    position: { width: 560, top: 80 },
    actions: { run: () => selfTest.run(), copy: SelfTestDialog.#copy },
  };

  /** @override */
  signals() {
    return [selfTest.changed];
  }

  /** @override */
  view() {
    const { results, running, total } = selfTest;
    const done = !running && results.length > 0;
    return html`<div class="ep-scroll">
        ${done ? verdictView(results) : html`<p>${t("self_test.about")}</p><p class="ep-hint">${t("self_test.advice")}</p>`}
        ${running && html`<progress max="${total}" value="${results.length}" aria-label="${t("self_test.running")}"></progress>`}
      </div>
      <footer class="ep-submit">
        ${done && html`<button type="button" class="ep-main" data-key="copy" data-action="copy">${t("self_test.copy")}</button>`}
        <button type="button" class="${!done && "ep-main"}" data-action="run" aria-disabled="${String(running)}">
          ${t(running ? "self_test.running" : done ? "self_test.again" : "self_test.run")}</button>
      </footer>`;
  }

  /** @this {SelfTestDialog} */
  static async #copy() {
    const box = /** @type {HTMLTextAreaElement} */ (this.element.querySelector("textarea"));
    box.select();
    try {
      await navigator.clipboard.writeText(box.value);
    } catch {
      // A page on plain http has no `navigator.clipboard`.
      if (!document.execCommand("copy")) return void ui.notifications.warn(t("self_test.copy_by_hand"));
    }
    ui.notifications.info(t("self_test.copied"));
  }
}

export function registerSelfTestMenu() {
  game.settings.registerMenu(MOD, "selfTest", {
    name: "EPBRIDGE.self_test.title",
    label: "EPBRIDGE.self_test.open",
    hint: "EPBRIDGE.self_test.hint",
    icon: "fa-solid fa-stethoscope",
    type: SelfTestDialog,
    restricted: true,
  });
}
