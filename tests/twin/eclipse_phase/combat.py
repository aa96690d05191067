"""The twin's reading of surprise, initiative, attacks, and the conditions that they leave."""

from twin.changes import Cost, Put
from twin.eclipse_phase.body import harm_shown

ROUNDS = {"SS": 1, "SA": 1, "BF": 3, "FA": 10}
SHOCK_RECOVERY = 60


def conditions_shown(row):
    for kind in ("knocked_down", "dazed", "unconscious", "jolted", "seizure", "held"):
        if row.facts(f"status.{kind}"):
            row.suffer(kind)
    if row.facts("status.shocked"):
        row.suffer("shocked", row.figure("shock.helpless") + SHOCK_RECOVERY)


def _attack(card, row):
    if row.key != "actor0":
        harm_shown(row)
        return
    weapon, mode = card.action["weapon"], card.action.get("habit", {}).get("mode")
    if row.facts("attack.spent") or row.facts("blast.left"):
        row.means(Cost(f"spent.{weapon}", ROUNDS[mode or "SA"]), certain=True)
    row.means(Put(f"mode.{weapon}", mode), certain=True)


def _reload(card, row):
    weapon = card.action["weapon"]
    row.means(Put(f"spent.{weapon}", 0), certain=True)
    row.means(Put(f"ammo.{weapon}", card.action.get("ammo")), certain=True)


def _initiative(card, row):
    for step in row.part.get("steps", ()):
        ambushed = bool(row.held("conditions", "ambushed", values=row.then))
        row.means(Put("initiative_turn", card.action["turn"]), certain=True)
        row.means(Put("initiative_roll", step["dice"][0]["face"]), certain=True)
        row.means(Put("initiative_ambushed", ambushed), certain=True)


def _go_first(card, row):
    row.means(Cost("moxie", -1), certain=True)
    row.means(Put("first_in", card.action["turn"]), certain=True)


def _ambush(card, row):
    """Applies surprise. If anyone notices the ambush, every target is also marked as ambushed."""
    verdicts = [part["verdict"]["key"] for part in card.shown["report"]["parts"]]
    if row.verdict == "status.surprised":
        row.suffer("surprised")
    if row.key.startswith("target") and "ambush.notices" in verdicts:
        row.suffer("ambushed")


def _end_surprise(_card, row):
    for kind in ("surprised", "ambushed"):
        row.end(row.held("conditions", kind, values=row.then, even_over=True), certain=True)


def _escape(card, row):
    """Ends a hold if the captive wins: the higher success does, and a critical beats any other."""

    def standing(part):
        verdict = part["verdict"]["key"]
        return ("critical" in verdict, part["roll"]) if verdict.endswith("success") else ()

    captive, holder = map(standing, card.shown["report"]["parts"])
    if row.key == "actor0" and captive > holder:
        row.end_all("conditions", "held")


ACTIONS = {
    "ep.test": lambda _card, _row: None,
    "ep.attack": _attack,
    "ep.detonate": lambda _card, row: harm_shown(row),
    "ep.reload": _reload,
    "ep.full_defense": lambda _card, row: row.suffer("full_defense", certain=True),
    "ep.initiative": _initiative,
    "ep.go_first": _go_first,
    "ep.ambush": _ambush,
    "ep.end_surprise": _end_surprise,
    "ep.escape": _escape,
}
