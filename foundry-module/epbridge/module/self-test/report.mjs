// Writes a run's results as text for a bug report. It holds no world name, user name, address or pairing
// code.

import { t } from "../core/i18n.mjs";
import { MOD, moduleVersion } from "../core/ids.mjs";
import { worldSettings } from "../core/settings.mjs";
import { PROTOCOL } from "../generated/protocol.mjs";
import { link } from "../relay/link.mjs";

/** @import { Result } from "./run.mjs" */

const LONGEST_DETAIL = 400;

/**
 * Escapes text for use in a regular expression.
 * @param {string} text
 */
const escapeRegExp = (text) =>
  text.replace(/[^\p{L}\p{N}]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);

/**
 * Removes names, addresses and the pairing code from an error, which may come from any module and quote
 * anything.
 * @param {string} detail
 */
export function redacted(detail) {
  const code = game.settings.get(MOD, "code");
  const names = [location.hostname, game.world.id, game.world.title, ...game.users.map(({ name }) => name)];
  const words = names.filter(Boolean).sort((a, b) => b.length - a.length);
  const secrets = [
    ...(code ? [escapeRegExp(code)] : []),
    String.raw`\b(?:https?|wss?)://\S+`,
    String.raw`(?<![\p{L}\p{N}])(?:${words.map(escapeRegExp).join("|")})(?![\p{L}\p{N}])`,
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
    `${t(`self_test.status.${status}`)} ${id}${detail && `: ${redacted(detail)}`}`;
  return [
    `${t("self_test.title")}. ${summary(results)}`,
    ...Object.entries(facts).map(([name, value]) => `${name}: ${value}`),
    "",
    ...["failed", "skipped", "passed"].flatMap((each) =>
      results.filter(({ status }) => status === each).map(line),
    ),
  ].join("\n");
}
