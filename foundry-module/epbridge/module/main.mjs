import { chooseDefaultType, registerDocuments } from "./documents/register.mjs";
import { guardVersions } from "./documents/versions.mjs";
import { registerEclipsePhase } from "./eclipse-phase.mjs";
import { MOD } from "./ids.mjs";
import { addImportButton, registerImportMenus } from "./import/register.mjs";
import { api } from "./macros/api.mjs";
import { runCommand } from "./macros/commands.mjs";
import { dropOnHotbar } from "./macros/hotbar.mjs";
import { registerMoonlight } from "./moonlight/register.mjs";
import { startRelay } from "./relay/relay.mjs";
import { registerSelfTestMenu } from "./self-test/dialog.mjs";
import { sweep } from "./self-test/stage.mjs";
import { bearWitness } from "./self-test/witness.mjs";
import { registerSettings } from "./settings.mjs";
import { openChannel } from "./table/channel.mjs";
import { serveErrands } from "./table/errands.mjs";
import { watchPresence } from "./table/presence.mjs";
import { watchRequests } from "./table/requests.mjs";
import { drawCard } from "./ui/card.mjs";
import { offerBlindFollowUps, watchOffers } from "./ui/follow-ups.mjs";
import { dressHud } from "./ui/hud.mjs";
import { showLight } from "./ui/light.mjs";
import { offerPairing, registerPairingMenu } from "./ui/pairing-dialog.mjs";
import { greyWhilePending } from "./ui/pending.mjs";
import { dropOnToken } from "./ui/sheet/drops.mjs";
import { registerSheets } from "./ui/sheet/register.mjs";
import { dressTracker, watchTracker } from "./ui/tracker.mjs";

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
