// A run as text to paste into a bug report. It names no world, user or address, and never the code.

import { t } from "../core/i18n.mjs";
import { MOD, moduleVersion } from "../core/ids.mjs";
import { worldSettings } from "../core/settings.mjs";
import { PROTOCOL } from "../generated/protocol.mjs";
import { link } from "../relay/link.mjs";

/** @import { Result } from "./run.mjs" */

const LONGEST_DETAIL = 400;

/** @param {string} text */
const literally = (text) =>
  text.replace(/[^\p{L}\p{N}]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);

/**
 * An error may come from any module, and quote anything.
 * @param {string} detail
 */
export function discreet(detail) {
  const code = game.settings.get(MOD, "code");
  const names = [location.hostname, game.world.id, game.world.title, ...game.users.map(({ name }) => name)];
  const words = names.filter(Boolean).sort((a, b) => b.length - a.length);
  const secrets = [
    ...(code ? [literally(code)] : []),
    String.raw`\b(?:https?|wss?)://\S+`,
    String.raw`(?<![\p{L}\p{N}])(?:${words.map(literally).join("|")})(?![\p{L}\p{N}])`,
  ];
  return detail
    .replace(new RegExp(secrets.join("|"), "gu"), "…")
    .replace(/\s+/g, " ")
    .slice(0, LONGEST_DETAIL);
}

/** @param {Result[]} results */
export function summary(results) {
  const count = (/** @type {Result["status"]} */ wanted) =>
    results.filter(({ status }) => status === wanted).length;
  return t("self_test.summary", {
    passed: count("passed"),
    failed: count("failed"),
    skipped: count("skipped"),
  });
}

/** @param {Result[]} results */
export function reportOf(results) {
  const { moonlight, ...choices } = worldSettings();
  const modules = [...game.modules.values()].filter(({ active, id }) => active && id !== MOD);
  const facts = {
    epbridge: `${moduleVersion()}, protocol ${PROTOCOL}, ${link.state}`,
    foundry: `${game.version}, ${game.i18n.lang}`,
    system: `${game.system.id} ${game.system.version}`,
    modules: modules.map(({ id, version }) => `${id} ${version}`).join(", "),
    settings: JSON.stringify({ system: game.settings.get(MOD, "system"), ...choices }),
    page: `${location.protocol} isSecureContext=${window.isSecureContext}`,
    browser: navigator.userAgent,
  };
  const line = (/** @type {Result} */ { id, status, detail }) =>
    `${t(`self_test.status.${status}`)} ${id}${detail && `: ${discreet(detail)}`}`;
  return [
    `${t("self_test.title")}. ${summary(results)}`,
    ...Object.entries(facts).map(([name, value]) => `${name}: ${value}`),
    "",
    ...["failed", "skipped", "passed"].flatMap((each) =>
      results.filter(({ status }) => status === each).map(line),
    ),
  ].join("\n");
}
