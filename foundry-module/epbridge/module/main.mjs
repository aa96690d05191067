// The module's entry point. It only adds the games and connects each part to Foundry's hooks.

import { GAMES, addGame } from "./core/registry.mjs";
import { registerSettings, rulesChanged } from "./core/settings.mjs";
import { chooseDefaultType } from "./documents/register.mjs";
import { renameTokensWithActors } from "./documents/token-names.mjs";
import { keepTokensUpright } from "./documents/upright-tokens.mjs";
import { guardVersions } from "./documents/versions.mjs";
import { eclipsePhase } from "./games/eclipse-phase/register.mjs";
import { moonlight } from "./games/moonlight/register.mjs";
import { registerMacros } from "./macros/register.mjs";
import { openChannel } from "./net/channel.mjs";
import { watchPresence } from "./net/presence.mjs";
import { watchRequests } from "./net/requests.mjs";
import { serveGmRequests } from "./relay/gm-requests.mjs";
import { startRelay } from "./relay/relay.mjs";
import { registerSelfTestMenu } from "./self-test/dialog.mjs";
import { deleteLeftovers } from "./self-test/fixtures.mjs";
import { answerSelfTestQuestions } from "./self-test/player-view.mjs";
import { callAppliedHook } from "./ui/cards/applied-hook.mjs";
import { drawCard } from "./ui/cards/card.mjs";
import { offerBlindFollowUps, watchOffers } from "./ui/cards/follow-ups.mjs";
import { extendHud } from "./ui/hud.mjs";
import { readInitiatives } from "./ui/initiative-box.mjs";
import { registerKeys } from "./ui/keys/register.mjs";
import { offerPairing, registerPairingMenu } from "./ui/pairing-dialog.mjs";
import { greyWhilePending } from "./ui/pending.mjs";
import { floatRevisedCards } from "./ui/prompts/floating.mjs";
import { registerPromptMemory } from "./ui/prompts/memory.mjs";
import { showPrompts } from "./ui/prompts/panel.mjs";
import { scrollChanges } from "./ui/scrolling-text.mjs";
import { showStatusLight } from "./ui/status-light.mjs";
import { addTokenControls } from "./ui/token-controls.mjs";

addGame(eclipsePhase);
addGame(moonlight);

Hooks.once("init", () => {
  registerSettings();
  registerPairingMenu();
  registerSelfTestMenu();
  registerPromptMemory();
  registerKeys();
  addTokenControls();
  for (const each of GAMES) each.init();
  rulesChanged.listen(chooseDefaultType);
  registerMacros();
});

Hooks.once("i18nInit", guardVersions);

Hooks.once("ready", () => {
  chooseDefaultType();
  openChannel();
  watchPresence();
  watchRequests();
  greyWhilePending();
  watchOffers();
  renameTokensWithActors();
  keepTokensUpright();
  serveGmRequests();
  startRelay();
  showStatusLight();
  showPrompts();
  floatRevisedCards();
  scrollChanges();
  callAppliedHook();
  offerPairing();
  answerSelfTestQuestions();
  // A self-test that a reload cut short has left its fixtures behind.
  if (game.user.isGM) deleteLeftovers();
});

Hooks.on("renderChatMessageHTML", drawCard);
Hooks.on("renderChatMessageHTML", offerBlindFollowUps);
Hooks.on("renderTokenHUD", extendHud);
Hooks.on("renderCombatTracker", readInitiatives);
