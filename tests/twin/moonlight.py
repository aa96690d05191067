"""The changes that each Moonlight card calls for, read from its options, dice and verdicts.

Each roll of a Reserve makes a value of its own, `reserve.<card>`, and `drawn_on` names the present
one. A conflict lists each participant under the name of their actor.
"""

from twin.changes import Cost, Count, Put
from twin.rows import Meant, rows_of

CREDITS_PER_POINT, MOST_HELPFUL = 100, 2
NEEDS_CARE = ("morph-irradiated", "morph-poisoned")


def waits(action):
    """Whether the action waits for the GM to confirm that the treatment or equipment was there."""
    return action["type"] == "ml.recover" and action["condition"] in NEEDS_CARE


def meaning(card):
    kind, rows, meant = card.action["type"], rows_of(card), []
    assert kind in ACTIONS, f"Add a reader for {kind} to ACTIONS, in tests/twin/moonlight.py."
    for row in rows.values():
        _pool(card, row)
        ACTIONS[kind](card, row)
        meant += row.meant
    return meant


def _pool(card, row):
    """Counts the traits used in a roll. One that has already helped in this scene costs Karma."""
    draw = card.action.get({"actor0": "draw", "target0": "against"}.get(row.key), {})
    # A group test that the GM rolls for a player leaves their traits alone.
    is_unasked = card.action["type"] == "ml.group_test" and f"{row.key}.call" not in card.answers
    rolls = row.part.get("tally") is not None and not is_unasked
    helpful = _helpful(draw, card.then[row.actor]) if rolls else ()
    for name, readied in card.then[row.actor].items() if rolls else ():
        if name.startswith("readied.") and readied != "idle":
            row.means(Put(name, "idle"), certain=True)
    for trait in helpful:
        row.means(Count(f"uses.{trait}", 1), certain=True)
    paid = sum(card.then[row.actor][f"uses.{trait}"] > 0 for trait in helpful)
    earned = row.figure("ml.karma.earned", "amount")
    # Label Karma changes by order, not kind: an amendment may turn a gain into a cost in place.
    karma = [each for each in (Cost("karma", -paid), Count("karma", earned)) if each.by]
    for number, change in enumerate(karma):
        row.meant.append(Meant(row.key, row.actor, f"karma {number}", change, certain=True))


def _helpful(draw, values):
    """The traits that help a roll: those chosen, then those readied, while room and Karma last."""
    helpful = list(draw.get("helpful", ()))
    for name, readied in values.items():
        trait = name.removeprefix("readied.")
        if readied == "helps" and trait not in (*helpful, *draw.get("hindering", ())):
            price = sum(values[f"uses.{each}"] > 0 for each in (*helpful, trait))
            if len(helpful) < MOST_HELPFUL and price <= values["karma"]:
                helpful.append(trait)
    return helpful


def _also(row, actor, change):
    """Adds a change to another actor, which is undone with this row."""
    row.meant.append(Meant(row.key, actor, change.name, change))


def _test(card, row):
    if row.key != "challenge":
        return
    if card.action["stage"] == "primary" and (banked := card.then[row.actor]["bonus_dice"]):
        row.means(Count("bonus_dice", -banked), "spent", certain=True)
    if row.verdict != "ml.challenge.unchanged":
        row.means(Count(row.verdict.rpartition(".")[2], row.part["verdict"]["slots"]["count"]))


def _inflict(card, row):
    condition = card.action["condition"]
    if card.action.get("clear"):
        row.means(Put(f"stage.{condition}", 0))
        return
    row.means(Count(f"stage.{condition}", 1))
    if condition.endswith("infected"):
        # An aggravated condition keeps its first severity.
        found = card.found[row.actor]
        kept = found.get(f"stage.{condition}") and found.get(f"severity.{condition}", 1)
        row.means(Put(f"severity.{condition}", kept or card.action["n"]))


def _recover(card, row):
    if row.key == "patient" and row.verdict == "ml.condition.ended":
        row.means(Put(f"stage.{card.action['condition']}", 0))


def _begin(card, row):
    for name in card.then[row.actor]:
        if name.startswith("uses."):
            row.means(Put(name, 0))
    if card.action["span"] == "scenario":
        row.means(Put("attempts", 0))


def _acquire(card, row):
    row.means(Count("attempts", 1), certain=True)
    if points := card.action["purchase"]["points_bought"]:
        row.means(Cost("credits", -points * CREDITS_PER_POINT), certain=True)
    if loss := row.figure("ml.rep.loss", "loss"):
        row.means(Count(f"reputation.{card.action['reputation']}", -loss))


def _conceal(_card, row):
    if row.facts("ml.deed.noticed"):
        row.means(Put("noticed", True))


def _reserves(card, row):
    conflict, points = card.targets[-1], row.figure("ml.conflict.reserve_of", "points")
    roll = card.shown["id"]
    row.means(Put("conflict", conflict))
    row.means(Put("drawn_on", roll))
    row.means(Put(f"reserve_max.{roll}", points))
    row.means(Put(f"reserve.{roll}", points))
    _also(row, conflict, Put(f"ready.{row.actor}", 1))
    _also(row, conflict, Put(f"out.{row.actor}", 0))


def _exchange(card, row):
    conflict = card.targets[-1]
    if loss := row.figure("ml.conflict.loss", "loss"):
        row.means(Count(f"reserve.{card.then[row.actor]['drawn_on']}", -loss))
    if row.facts("ml.conflict.out"):
        _also(row, conflict, Put(f"out.{row.actor}", 1))


def _close(card, row):
    row.means(Put("closed", True))
    for actor in card.targets:
        _also(row, actor, Put(f"discarded.{row.actor}", True))


ACTIONS = {
    "ml.test": _test,
    "ml.group_test": lambda _card, _row: None,
    "ml.oppose": lambda _card, _row: None,
    "ml.psi": lambda _card, _row: None,
    "ml.inflict": _inflict,
    "ml.recover": _recover,
    "ml.begin": _begin,
    "ml.acquire": _acquire,
    "ml.conceal": _conceal,
    "ml.reserves": _reserves,
    "ml.exchange": _exchange,
    "ml.close": _close,
}
