"""What each Eclipse Phase card means, from its options, its dice and its verdicts."""

from twin.changes import Cost
from twin.eclipse_phase import body, clock, combat, mesh, mind, psi, sleeves
from twin.eclipse_phase.row import CharacterRow
from twin.reading import rows_of

ACTIONS = {
    kind: read
    for topic in (body, clock, combat, mesh, mind, psi, sleeves)
    for kind, read in topic.ACTIONS.items()
}
# A roller's row on these names a condition that they already have.
ROLLERS = ("ep.test", "ep.treat", "ep.favor", "ep.escape")


def is_attack(action):
    """Whether it waits for the GM at a table where damage is confirmed."""
    return action["type"] in ("ep.attack", "ep.detonate") or action.get("sleight") == "psychic-stab"


def meaning(card):
    """Moxie, conditions and derangements are told in the same words on any card."""
    kind, rows = card.action["type"], rows_of(card, CharacterRow)
    for row in rows.values():
        ACTIONS[kind](card, row)
        for _ in row.facts("moxie.spent."):
            row.means(Cost("moxie", -1), certain=True)
        if kind not in ROLLERS and (kind, row.key) != ("ep.attack", "actor0"):
            combat.conditions_shown(row)
            mind.derangements_shown(row)
        psi.interruptions(row)
    return [each for row in rows.values() for each in row.meant]
