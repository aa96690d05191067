// The /ep chat command.

import { typedText } from "../core/compat.mjs";
import { t } from "../core/i18n.mjs";
import { warn, warnIfRefused } from "../core/notify.mjs";
import { normalized } from "../ui/forms/numbers.mjs";
import { readLine, runLine, vocabularyAtHand } from "./lines.mjs";

const ASKS_FOR_HELP = /^(help|aide|\??)$/i;

/**
 * Runs a chat line if it is an /ep command.
 * @param {unknown} _log
 * @param {string} line
 * @returns {false | void} False keeps Foundry from posting the line.
 */
export function runCommand(_log, line) {
  const command = normalized(typedText(line)).match(/^\/ep(?: (.*))?$/is);
  if (!command) return;
  const [[, text = ""], vocabulary] = [command, vocabularyAtHand()];
  if (ASKS_FOR_HELP.test(text)) warn(t(vocabulary.help), { permanent: true });
  else warnIfRefused(() => runLine(readLine(text, vocabulary)));
  return false;
}
