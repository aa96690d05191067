"""The twin's reading of resleeving and backups.

It assumes that each morph's name is its key, and that each character has one implant.
"""

from twin.changes import Bonus, Entry, Put
from twin.eclipse_phase.mind import stress_shown

OF_THE_MIND = ("derangement", "disorder", "psychosurgery", "primed")


def _back_up(_card, row):
    details = (row.found["stress"], row.found["traumas"])
    holds = tuple(row.held("lasting", even_over=True))
    row.keep("backup", Entry("backup", details=details, holds=holds))


def _resleeve(card, row):
    """Moves the ego to another morph. Sleights end, as does what a past stay in that morph left."""
    left, row.body = row.body, card.action["morph"]
    row.means(Put("morph", row.body))
    row.end_all("lasting", "integration", "sleight", "psi_effect")
    if left != row.body:
        _leave(row, left)
    if card.action.get("continuity") == "fork":
        row.end_all("lasting", "fork")
        row.keep("fork", Entry("fork"))
    if key := card.action.get("backup"):
        _restore(row, key.removesuffix("-backup"))
    _integrate(row)
    for (face,) in row.throws("mind.relief"):
        row.count("stress", -face // 2)
    stress_shown(row)


def _leave(row, left):
    """Records the morph that is left, once. The implant stays in it, unless another has it."""
    past = row.held("lasting", "past_morph", even_over=True)
    row.end(name for name, entry in past.items() if left in entry.details)
    row.keep("left", Entry("past_morph", details=(left, left)))
    if not row.found.get("left_in.implant"):
        row.means(Put("left_in.implant", left))


def _restore(row, card):
    """Restores the mind from a backup: stress, traumas and disorders gained since are gone."""
    saved = next(name for name in row.then if name.startswith(f"lasting.{card} "))
    stress, traumas = row.then[saved].details
    row.means(Put("stress", stress))
    row.means(Put("traumas", traumas))
    mind = row.held("lasting", *OF_THE_MIND, even_over=True)
    row.end(name for name in mind if name not in row.then[saved].holds)


def _integrate(row):
    for_good = [(label, None) for label in row.facts("lasting.integration")]
    for label, seconds in (*for_good, *row.timed("lasting.integration")):
        details = (label["slots"]["scope"]["key"].rpartition(".")[2], -label["slots"]["penalty"])
        row.keep("integration", Entry("integration", seconds, row.body, details))
    if row.facts("sleeve.moxie"):
        row.means(Bonus("moxie"))


ACTIONS = {"ep.resleeve": _resleeve, "ep.back_up": _back_up}
