"""What stress and relief do to a mind (EP-STR), told in its owner's share of the card."""

from msgspec.structs import replace

from ep_rules.expression import Expression
from ep_rules.phrases import say

from ..core.d10 import HALF_D10_DOWN
from ..core.stats import Figure, figure, lucidity, trauma_threshold
from ..core.stress import DISORDER, take_stress
from ..core.target_numbers import will_target
from ..model.durations import HOUR, LONGEST
from ..model.ongoing import Lasting
from .ongoing_labels import label
from .part_builder import Share


def roll_stress(share: Share, value: Expression) -> Figure:
    reason = say("stress.value")
    return figure(reason, share.throw("stress", value, reason)).at_least(0)


def inflict_stress(share: Share, sv: Figure, cause: str = "", *, traumas: int = 0) -> None:
    """`traumas` are any that come on top of those that the stress itself brings."""
    before = share.character
    taken = take_stress(before, sv.value)
    gained = taken.traumas + traumas
    told = say(
        "stress.against_threshold",
        threshold=trauma_threshold(before).value,
        traumas=say("stress.traumas", count=taken.traumas),
    )
    share.steps.append(sv.step(say("stress.taken"), result=told))
    share.count(("stress",), taken.stress, "stress.points", "bad")
    share.count(("traumas",), gained, "stress.traumas", "bad")
    if taken.stress:  # EP-STR-8: the quiet months begin again.
        share.reset(("calm_for",), 0, LONGEST)
        share.character = replace(before, calm_for=0)
    _update(share, taken.total_stress, before.traumas + gained)
    if gained:  # EP-STR-4
        if not share.resist("disorientation", will_target(before, gained), cause).success:
            share.suffer("dazed")
        _derange(share, cause)
    if taken.sanity != "active":
        share.verdict, share.tone = say(f"status.{taken.sanity}"), "bad"
    elif share.character.traumas > share.found.traumas:
        share.verdict, share.tone = say("stress.traumatised"), "bad"
    elif taken.stress:
        share.verdict, share.tone = say("stress.shaken"), "bad"
    else:
        share.verdict, share.tone = say("stress.unmoved"), "good"


def soothe(share: Share, stress: int = 0, traumas: int = 0) -> None:
    before = share.character
    stress = share.mend(("stress",), stress, before.stress, "bar.lucidity.regained")
    traumas = share.mend(("traumas",), traumas, before.traumas, "mind.traumas_shed")
    _update(share, stress, traumas)


def cure_disorder(share: Share, key: str, disorder: Lasting) -> None:
    share.drop([key])
    share.tell(say("tick.ends", condition=label(disorder)), "good", private=True)


def _update(share: Share, stress: int, traumas: int) -> None:
    limit = lucidity(share.character).value
    share.character = replace(share.character, stress=stress, traumas=traumas)
    share.retract("stress.total")
    share.tell(say("stress.total", total=stress, limit=limit), private=True)


def _derange(share: Share, cause: str) -> None:
    """EP-STR-5: the count of traumas says how bad it is; which one is chosen on the sheet."""
    name = f"{cause}-derangement" if cause else "derangement"
    severity = min(share.character.traumas, DISORDER)
    entry = Lasting("disorder", level=DISORDER)
    if severity < DISORDER:
        hours = share.throw(name, HALF_D10_DOWN, say("horror.hours"))
        entry = Lasting("derangement", level=severity, duration=hours * HOUR)
    if entry.lapsed:
        share.tell(say("horror.fleeting", what=label(entry)), "bad", private=True)
    else:
        share.keep(name, entry, "bad")
