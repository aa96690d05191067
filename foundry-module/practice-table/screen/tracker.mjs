import { listen } from "../core/events.mjs";
import { h, redraw } from "../core/html.mjs";
import { t } from "../core/i18n.mjs";
import { iconButton } from "./icons.mjs";

function command(action, label, onclick, icon) {
  const attributes = { "data-action": action, "data-key": action, onclick };
  return icon
    ? iconButton(icon, t(`Combat.${label}`), attributes)
    : h("button", attributes, t(`Combat.${label}`));
}

async function toggleDefeated(combatant) {
  const defeated = !combatant.isDefeated;
  await combatant.update({ defeated });
  await combatant.actor?.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED, {
    active: defeated,
    overlay: true,
  });
}

function initiative(combatant) {
  const { id, name, combat, isOwner } = combatant;
  if (combatant.initiative === null) {
    const attributes = { "data-action": "rollInitiative", onclick: () => combat.rollInitiative([id]) };
    return isOwner && iconButton("die", t("Combat.Roll", { name }), attributes);
  }
  const value = String(Number(combatant.initiative.toFixed(CONFIG.Combat.initiative.decimals)));
  if (!game.user.isGM) return value;
  const onchange = ({ target }) =>
    combat.setInitiative(id, target.value === "" ? null : Number(target.value));
  const label = t("Combat.InitiativeOf", { name });
  return h("input", {
    type: "number",
    step: "any",
    value,
    "aria-label": label,
    "data-key": `initiative-${id}`,
    onchange,
  });
}

function row(combatant) {
  const { id, combat, hidden, isDefeated } = combatant;
  const toggle = (icon, label, pressed, onclick) =>
    iconButton(icon, t(`Combat.${label}`), {
      "aria-pressed": pressed,
      "data-key": `${label}-${id}`,
      onclick,
    });
  const controls = game.user.isGM && [
    toggle("blind", "Hide", String(hidden), () => combatant.update({ hidden: !hidden })),
    toggle("skull", "Defeated", String(isDefeated), () => toggleDefeated(combatant)),
    toggle("trash", "Remove", null, () => combatant.delete()),
  ];
  const acting = combat.started && combat.combatant === combatant;
  const classes = [acting && "active", hidden && "hide", isDefeated && "defeated"].filter(Boolean).join(" ");
  return h(
    "li.combatant",
    { class: classes, "data-combatant-id": id, "aria-current": acting && "true" },
    h("img", { src: combatant.img, alt: "" }),
    h("div.token-name", {}, h("strong.name", {}, combatant.name), h("div.combatant-controls", {}, controls)),
    h("div.token-initiative", {}, initiative(combatant)),
  );
}

function turnControls(combat) {
  if (!game.user.isGM) {
    return (
      combat.started && combat.combatant?.isOwner && command("nextTurn", "EndTurn", () => combat.nextTurn())
    );
  }
  if (!combat.started) return command("startCombat", "Start", () => combat.startCombat());
  return [
    command("previousTurn", "Previous", () => combat.previousTurn(), "previous"),
    command("endCombat", "End", () => combat.endCombat()),
    command("nextTurn", "Next", () => combat.nextTurn(), "next"),
  ];
}

function contents(combat) {
  if (!combat) return [h("p.hint.empty", {}, t("Combat.None"), " ", game.user.isGM && t("Combat.HowTo"))];
  const rolls = game.user.isGM && [
    command("rollAll", "RollAll", () => combat.rollAll()),
    command("rollNPC", "RollNPC", () => combat.rollNPC()),
  ];
  const title = combat.started ? t("Combat.Round", { round: combat.round }) : t("Combat.NotStarted");
  return [
    h("header", {}, h("h2.encounter-title", {}, title), rolls),
    h("ol.combat-tracker", {}, combat.turns.filter(({ visible }) => visible).map(row)),
    h("footer.combat-controls", {}, turnControls(combat)),
  ];
}

/** @param {HTMLElement} panel */
export function showTracker(panel) {
  const draw = () => redraw(panel, contents(game.combat));
  listen("documents", (type) => type !== "ChatMessage" && draw());
  listen("viewed", draw);
  draw();
}
