// The panel of prompts, which stays in sight whichever tab of the sidebar is open.

import { MOD } from "../../core/ids.mjs";
import { isElement, redraw } from "../../core/markup.mjs";
import { clickSent, ownClickUnderWay } from "../../net/requests.mjs";
import { onCardArrival } from "../cards/arrivals.mjs";
import { press } from "../cards/buttons.mjs";
import { offersChanged } from "../cards/follow-ups.mjs";
import { takeFocus } from "../focus.mjs";
import { isRepeat } from "../window.mjs";
import { recall, remember } from "./memory.mjs";
import { followScreen, keepUnderPointer, place, pointedAt } from "./placing.mjs";
import { promptsView } from "./view.mjs";
import { asSeen, buttonsOf, promptsOf, recentCards } from "./waiting.mjs";

/** @import { Prompt } from "./waiting.mjs" */

/** Where the key for the prompts leads, by order of urgency. It never leads to a question of a player who is here. */
const FIRST_BUTTONS = [
  ".ep-prompt-row[data-kind=question] button",
  "[data-press=confirm]",
  ".ep-prompt-row[data-kind=offer] button",
  ".ep-prompt[data-kind=revised] .ep-dismiss",
];

const panel = Object.assign(document.createElement("details"), {
  id: `${MOD}-prompts`,
  className: "epbridge",
  open: true,
  hidden: true,
});

/** @type {Prompt[]} */
let prompts = [];

const bindings = () => game.keybindings?.get(MOD, "prompts") ?? [];

/** The first key that is bound to the prompts, such as "Shift+P". */
function boundKey() {
  const [binding] = bindings();
  return binding ? [...binding.modifiers, binding.key.replace(/^(Key|Digit)/, "")].join("+") : "";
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
  keepUnderPointer(panel, () => redraw(panel, promptsView(prompts, boundKey())));
  place(panel);
  const added = prompts.findLast(
    ({ card, kind }) => !shown.some((each) => each.card.id === card.id && each.kind === kind),
  );
  if (added?.kind === "question") panel.open = true;
  if (added && !pointedAt(panel))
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

/** Moves the focus to the most pressing button of the newest prompt that has one. */
export function focusPrompts() {
  if (panel.hidden) return;
  panel.open = true;
  const newestFirst = [...panel.querySelectorAll(".ep-prompt")].reverse();
  const buttons = FIRST_BUTTONS.flatMap((selector) =>
    newestFirst.map((prompt) => prompt.querySelector(selector)),
  );
  takeFocus(panel, buttons.find(Boolean));
}

/**
 * Foundry ignores its keys while a form has the focus. This one must work from our windows too, where the
 * Enter that follows it would press something else.
 * @param {KeyboardEvent} event
 */
function onKeyInWindow(event) {
  const { target, code } = event;
  const isOurs = isElement(
    target,
    ".epbridge.application :is(button, a, summary, [type=radio], [type=checkbox])",
  );
  const held = ["Alt", "Control", "Shift"].filter((name) => event.getModifierState(name));
  const isBound = bindings().some(
    ({ key, modifiers }) => key === code && String([...modifiers].sort()) === String(held),
  );
  if (isOurs && isBound) focusPrompts();
}

export function showPrompts() {
  document.body.append(panel);
  panel.addEventListener("click", onClick);
  document.addEventListener("keydown", onKeyInWindow);
  followScreen(panel);
  // Whoever clicks has moved on from the results in sight.
  clickSent.listen(() => refresh(() => true));
  // A GM who amends or undoes a card needs no prompt about it. Whoever answers one does, to see the roll.
  onCardArrival((card) => {
    if (![undefined, "answer"].includes(ownClickUnderWay())) refresh((id) => id === card.id);
  });
  offersChanged.listen(refresh);
  for (const hook of /** @type {const} */ (["userConnected", "deleteActor"])) Hooks.on(hook, () => refresh());
  Hooks.on("updateActor", (_, changed) => "ownership" in changed && refresh());
  refresh();
}
