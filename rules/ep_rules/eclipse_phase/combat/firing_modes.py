"""Firing modes (EP-FIRE-1 to 7): the rounds that each uses, and the bonus for concentrated fire."""

from msgspec import Struct

from ep_rules.expression import Expression, parse

from ..core.d10 import D10
from ..model.items import Benefit, Mode
from ..model.tables import Profile

ROUNDS: dict[Mode, int] = {"SS": 1, "SA": 1, "BF": 3, "FA": 10, "suppress": 20}
# How many targets a burst or full auto can be spread over.
SPREAD: dict[Mode, int] = {"BF": 2, "FA": 3}
TWICE_AN_ACTION = ("SA", "BF")


class Fire(Struct, frozen=True):
    """One pull of the trigger: the rounds that it uses, and its bonus to hit or to damage."""

    mode: Mode
    rounds: int
    to_hit: int = 0
    extra_dv: Expression | None = None
    doubled: bool = False


def rounds_fired(mode: Mode, left: int | None, profile: Profile) -> int | None:
    """Return the rounds that a mode uses, or None if too few are `left` (EP-FIRE-5)."""
    if left is None or left >= ROUNDS[mode]:
        return ROUNDS[mode]
    return left if left and mode == "BF" and profile.short_bursts else None


def concentrated(mode: Mode, rounds: int, benefit: Benefit, profile: Profile) -> Fire:
    """Return a burst or full auto aimed at one target, with its bonus (EP-FIRE-3 and 4)."""
    if mode not in SPREAD or rounds < ROUNDS[mode]:
        return Fire(mode, rounds)
    if benefit == "hit" and profile.fire_may_aim:
        return Fire(mode, rounds, to_hit=10 if mode == "BF" else 30)
    if mode == "FA":
        return Fire(mode, rounds, extra_dv=parse(profile.full_auto_dv))
    if profile.burst_doubles:
        return Fire(mode, rounds, doubled=True)
    return Fire(mode, rounds, extra_dv=D10)
