"""The twin's reading of damage and treatment."""

from twin.changes import Put
from twin.eclipse_phase.mind import stress
from twin.eclipse_phase.row import WOUND_THRESHOLD, total


def wound(row, damage, wounds, *, hits=1):
    """Adds damage and wounds.

    Each hit is an injury that first aid can treat. A new wound makes the bleeding start again.
    """
    row.count(row.bodily("damage"), damage)
    row.count(row.bodily("wounds"), wounds)
    if damage and hits:
        row.count(row.bodily("injuries"), hits)
        row.restart(injured_for=0)
    if wounds:
        row.end_all("conditions", "treated")


def harm_shown(row, *, bled=False):
    """Adds the harm that the row shows. With `bled`, its first damage is bleeding, not a hit."""
    hits = len(row.facts("damage.points")) - bled
    wound(row, row.figure("damage.points"), row.figure("damage.wounds"), hits=hits)


def _damage(card, row):
    steps, kind = card.shown["report"].get("steps", ()), card.action["kind"]
    points = total(card.action["amount"], [die["face"] for step in steps for die in step["dice"]])
    if kind == "stress":
        stress(row, points)
    elif kind == "direct":
        wound(row, points, points // WOUND_THRESHOLD)
    else:
        harm_shown(row)


def _bar(card, row):
    by, health = card.action["value"], card.action["bar"] == "health"
    if by > 0:
        row.count(row.bodily("damage") if health else "stress", -by)
    elif health:
        wound(row, -by, -by // WOUND_THRESHOLD)
    else:
        stress(row, -by)


def _treat(card, row):
    if row.facts("status.treated"):
        row.suffer("treated")
    if row.verdict == "heal.under_care":
        row.means(Put(row.bodily("care"), card.action["method"]))
        row.restart(rested=0)
    for (face,) in row.throws("heal.healing"):
        row.count(row.bodily("damage"), -face)
        row.count(row.bodily("wounds"), -1)
        *ills, injuries = row.of_body("damage", "wounds", "injuries")
        row.count(row.bodily("injuries"), -1 if any(ills) else -max(1, injuries))
        row.restart(settled=sum(ills))


ACTIONS = {
    "ep.damage": _damage,
    "ep.bar": _bar,
    "ep.treat": _treat,
    **dict.fromkeys(("ep.fall", "ep.collision"), lambda _card, row: harm_shown(row)),
}
