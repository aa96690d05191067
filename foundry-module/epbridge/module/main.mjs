import { MOD } from "./core/ids.mjs";
import { registerSettings } from "./core/settings.mjs";
import { chooseDefaultType, registerDocuments } from "./documents/register.mjs";
import { guardVersions } from "./documents/versions.mjs";
import { dressHud } from "./games/eclipse-phase/hud.mjs";
import { addImportButton, registerImportMenus } from "./games/eclipse-phase/import/register.mjs";
import { dressTracker, watchTracker } from "./games/eclipse-phase/initiative/tracker.mjs";
import { registerEclipsePhase } from "./games/eclipse-phase/register.mjs";
import { dropOnToken } from "./games/eclipse-phase/sheet/drops.mjs";
import { registerSheets } from "./games/eclipse-phase/sheet/register.mjs";
import { registerMoonlight } from "./games/moonlight/register.mjs";
import { api } from "./macros/api.mjs";
import { runCommand } from "./macros/commands.mjs";
import { dropOnHotbar } from "./macros/hotbar.mjs";
import { openChannel } from "./net/channel.mjs";
import { watchPresence } from "./net/presence.mjs";
import { watchRequests } from "./net/requests.mjs";
import { serveErrands } from "./relay/gm-requests.mjs";
import { startRelay } from "./relay/relay.mjs";
import { registerSelfTestMenu } from "./self-test/dialog.mjs";
import { sweep } from "./self-test/fixtures.mjs";
import { bearWitness } from "./self-test/player-view.mjs";
import { drawCard } from "./ui/cards/card.mjs";
import { offerBlindFollowUps, watchOffers } from "./ui/cards/follow-ups.mjs";
import { offerPairing, registerPairingMenu } from "./ui/pairing-dialog.mjs";
import { greyWhilePending } from "./ui/pending.mjs";
import { showLight } from "./ui/status-light.mjs";

Hooks.once("init", () => {
  registerSettings();
  registerPairingMenu();
  registerSelfTestMenu();
  registerImportMenus();
  registerDocuments();
  registerSheets();
  registerEclipsePhase();
  registerMoonlight();
  Object.assign(game.modules.get(MOD), { api });
});

Hooks.once("i18nInit", guardVersions);

Hooks.once("ready", () => {
  chooseDefaultType();
  openChannel();
  watchPresence();
  watchRequests();
  greyWhilePending();
  watchOffers();
  watchTracker();
  serveErrands();
  startRelay();
  showLight();
  offerPairing();
  bearWitness();
  // A self-test that a reload cut short has left its props behind.
  if (game.user.isGM) sweep();
});

Hooks.on("renderChatMessageHTML", drawCard);
Hooks.on("renderChatMessageHTML", offerBlindFollowUps);
Hooks.on("renderActorDirectory", addImportButton);
Hooks.on("renderTokenHUD", dressHud);
Hooks.on("renderCombatTracker", dressTracker);
Hooks.on("chatMessage", runCommand);
Hooks.on("hotbarDrop", dropOnHotbar);
Hooks.on("dropCanvasData", dropOnToken);
