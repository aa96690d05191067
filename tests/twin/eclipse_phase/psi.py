"""The twin's reading of sleights: their strain, their effects, and what interrupts them."""

from twin.changes import Entry
from twin.eclipse_phase.body import harm_shown, wound
from twin.rows import Row, keys_in

CHARISMA = 30
# A new use of one of these replaces the last.
UNROLLED = ("qualia", "downtime", "static")


def _sleight(card, row):
    name = card.action["sleight"]
    if row.key != "actor0":
        harm_shown(row)
        level = -row.figure("psi.penalty.", "penalty")
        for _, seconds in row.timed("lasting.psi_effect"):
            row.keep("psi", Entry("psi_effect", seconds, details=(name, level)))
        return
    wound(row, row.figure("psi.strain_points"), row.figure("damage.wounds"))
    for _, seconds in row.timed("psi.name."):
        earlier = row.held("lasting", "sleight", even_over=True).items()
        row.end(key for key, use in earlier if name in UNROLLED and use.details == (name,))
        row.keep("sleight", Entry("sleight", seconds, details=(name,)))
    for _, seconds in row.timed("lasting.named"):
        target = Row(card, "target0")
        level = CHARISMA * (2 if target.facts("psi.doubled") else 1)
        row.keep("charisma", Entry("sleight", seconds, details=(name, level, target.actor)))


def interruptions(row):
    """Ends sustained sleights.

    A card that knocks their user out ends them all. If the user was already out, only those that
    the card names end.
    """
    uses = row.held("lasting", "sleight", even_over=True)
    if not (sustained := {name: use for name, use in uses.items() if use.duration is None}):
        return
    after, struck = row.after(), row.facts("damage.wounds") and row.facts("status.unconscious")
    if struck or (row.is_senseless(after) and not row.is_senseless(row.found)):
        row.end(sustained)
    told = {key for fact in row.facts("tick.ends") for key in keys_in(fact)}
    for name, use in sustained.items():
        if f"psi.name.{use.details[0]}" in told and not use.over:
            row.end([name])


ACTIONS = {"ep.sleight": _sleight}
