// The panel of prompts, which stays in sight whichever tab of the sidebar is open.

import { MOD } from "../../core/ids.mjs";
import { isElement, redraw } from "../../core/markup.mjs";
import { isOwnClickUnderWay } from "../../net/requests.mjs";
import { onCardArrival } from "../cards/arrivals.mjs";
import { press } from "../cards/buttons.mjs";
import { offersChanged } from "../cards/follow-ups.mjs";
import { takeFocus } from "../focus.mjs";
import { boxOf, clearestPlace, rightOfMap, tokenBoxes } from "../screen-space.mjs";
import { isRepeat } from "../window.mjs";
import { recall, remember } from "./memory.mjs";
import { promptsView } from "./view.mjs";
import { asSeen, buttonsOf, promptsOf, recentCards } from "./waiting.mjs";

/** @import { Prompt } from "./waiting.mjs" */

/** Clear of Foundry's scene controls, its list of scenes and its hotbar. */
const [LEFT, TOP, FOOT, GAP] = [104, 96, 80, 8];

const panel = Object.assign(document.createElement("details"), {
  id: `${MOD}-prompts`,
  className: "epbridge",
  open: true,
  hidden: true,
});

/** @type {Prompt[]} */
let prompts = [];

/** Moves the panel off windows and tokens, if there is a clearer place than where it is. */
function place() {
  // It must not slide away from under a click.
  if (panel.hidden || panel.matches(":hover")) return;
  const now = boxOf(panel);
  const [right, low] = [rightOfMap() - now.width - GAP, Math.max(TOP, innerHeight - now.height - FOOT)];
  const middle = (LEFT + right) / 2;
  // The lower right is left to Foundry's floating cards.
  const places = [
    ...(panel.style.left ? [{ left: now.left, top: now.top }] : []),
    ...[LEFT, right, middle].map((left) => ({ left, top: TOP })),
    ...[LEFT, middle].map((left) => ({ left, top: low })),
  ];
  const { left, top } = clearestPlace(panel, places, tokenBoxes());
  Object.assign(panel.style, { left: `${left}px`, top: `${top}px` });
}

/** The first key that is bound to the prompts, such as "Shift+P". */
function boundKey() {
  const [binding] = game.keybindings?.get(MOD, "prompts") ?? [];
  return binding ? [...(binding.modifiers ?? []), binding.key.replace(/^(Key|Digit)/, "")].join("+") : "";
}

/**
 * Draws the prompts again.
 * @param {(id: string) => boolean} [hasSeen] Which cards the user is now known to have seen as they are.
 */
function refresh(hasSeen = () => false) {
  const [cards, before] = [recentCards(), recall()];
  const memories = Object.fromEntries(
    cards.map(({ card }) => {
      const memory = before[card.id];
      return [card.id, memory && !hasSeen(card.id) ? memory : { ...memory, ...asSeen(card) }];
    }),
  );
  remember(memories);
  const shown = prompts;
  prompts = promptsOf(cards, memories);
  panel.hidden = prompts.length === 0;
  redraw(panel, promptsView(prompts, boundKey()));
  place();
  const added = prompts.findLast(
    ({ card, kind }) => !shown.some((each) => each.card.id === card.id && each.kind === kind),
  );
  if (added?.kind === "question") panel.open = true;
  if (added && !panel.matches(":hover"))
    panel.querySelector(`[data-key="${added.card.id}"]`)?.scrollIntoView({ block: "nearest" });
}

/** @param {Prompt} prompt */
function dismiss(prompt) {
  remember({ ...recall(), [prompt.card.id]: { ...asSeen(prompt.card), dismissed: buttonsOf(prompt) } });
  refresh();
}

/** @param {MouseEvent} event */
function onClick(event) {
  const button = isElement(event.target) && event.target.closest("button, summary");
  if (!isElement(button)) return;
  // While a button has the focus, Foundry's keys may not work.
  button.blur();
  const id = button.closest(".ep-prompt")?.getAttribute("data-key");
  const prompt = prompts.find(({ card }) => card.id === id);
  if (!prompt || isRepeat(event)) return;
  if (button.matches(".ep-dismiss")) dismiss(prompt);
  else press(prompt.card, button.dataset);
}

/** Moves the focus to the most pressing prompt. False if there is none. */
export function focusPrompts() {
  if (panel.hidden) return false;
  panel.open = true;
  const first = ["[data-kind=question]", "[data-kind=held]", ".ep-prompt:last-child"]
    .map((prompt) => panel.querySelector(`${prompt} button`))
    .find(Boolean);
  return takeFocus(panel, first);
}

export function showPrompts() {
  document.body.append(panel);
  panel.addEventListener("click", onClick);
  onCardArrival((card) => {
    // Whoever acts has seen what their click did. Whoever makes a new card has moved on from the old ones.
    if (isOwnClickUnderWay()) refresh((id) => id === card.id || card.revision === 1);
  });
  offersChanged.listen(refresh);
  Hooks.on("userConnected", () => refresh());
  Hooks.on("updateActor", (_, changed) => "ownership" in changed && refresh());
  for (const hook of /** @type {const} */ (["renderApplicationV2", "closeApplicationV2", "collapseSidebar"]))
    Hooks.on(hook, () => requestAnimationFrame(place));
  // The second is for the end of a window's drag.
  for (const type of ["resize", "pointerup"])
    window.addEventListener(type, () => requestAnimationFrame(place));
  refresh();
}
