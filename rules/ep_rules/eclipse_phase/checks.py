"""The d100 test and the opposed test (EP-TEST-1 to 6, EP-OPP), with their exact odds."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ..dice import Die
from ..phrases import say
from ..report import Term, total
from .tables import Profile

MODIFIER_LIMIT = 60
WIDE_MARGIN = 30
ROLLS = range(100)

Side = Literal["a", "b"]
VariableOutcome = Literal["a", "b", "both", "neither"]


@dataclass(frozen=True, slots=True)
class TargetNumber:
    base: Term
    modifiers: tuple[Term, ...] = ()

    @property
    def modifier(self) -> int:
        """EP-TEST-3: the sum is clamped, not each modifier."""
        return max(-MODIFIER_LIMIT, min(MODIFIER_LIMIT, total(self.modifiers)))

    @property
    def value(self) -> int:
        """EP-TEST-1: it may be negative or above 99."""
        return self.base.value + self.modifier

    def plus(self, *terms: Term) -> "TargetNumber":
        return TargetNumber(self.base, (*(term for term in terms if term.value), *self.modifiers))

    @property
    def terms(self) -> tuple[Term, ...]:
        """Terms that add up to `value`, the clamp being one of them."""
        excess = self.modifier - total(self.modifiers)
        clamp = [Term(say("reason.clamp", limit=MODIFIER_LIMIT), excess)] if excess else []
        return (self.base, *self.modifiers, *clamp)


@dataclass(frozen=True, slots=True)
class Check:
    """A judged roll. `margin` is the MoS of a success or the MoF of a failure."""

    target: int
    roll: int
    success: bool
    critical: bool
    margin: int

    @property
    def excellent(self) -> bool:
        """EP-TEST-6."""
        return self.success and self.margin >= WIDE_MARGIN

    @property
    def severe(self) -> bool:
        """EP-TEST-6."""
        return not self.success and self.margin >= WIDE_MARGIN

    @property
    def quality(self) -> Literal["strong", "weak"]:
        """EP-TEST-14: how well a simple success test went."""
        return "strong" if self.success else "weak"


def reading(die: Die) -> int:
    """EP-DICE-1: the face 100 reads 00."""
    return die.face % 100


def judge(roll: int, *, target: int, profile: Profile) -> Check:
    success = roll == 0 or (roll <= target and roll != 99)  # EP-TEST-1, EP-TEST-2
    if not success:
        margin = roll - target
    elif profile.margin_is_roll:  # EP-TEST-5
        margin = roll
    else:
        margin = target - roll
    return Check(target, roll, success, critical=roll % 11 == 0, margin=max(0, margin))  # EP-TEST-4


def _standing(check: Check | None, profile: Profile) -> tuple[bool, bool, int]:
    if check is None or not check.success:
        return (False, False, 0)
    return (True, check.critical and profile.critical_beats_higher_roll, check.roll)


def winner(a: Check | None, b: Check | None, profile: Profile) -> Side | None:
    """EP-OPP-1 and 2. None is a deadlock; a side that cannot roll counts as having failed."""
    first, second = _standing(a, profile), _standing(b, profile)
    if first == second:
        return None
    return "a" if first > second else "b"


def variable_outcome(a: Check | None, b: Check | None) -> VariableOutcome:
    """EP-OPP-4: who succeeded, with no comparing of rolls."""
    if a and a.success:
        return "both" if b and b.success else "a"
    return "b" if b and b.success else "neither"


def success_chance(target: int) -> Fraction:
    return Fraction(max(0, min(98, target)) + 1, len(ROLLS))


def wins_by_roll(
    target: int, against: int | None, profile: Profile
) -> Iterator[tuple[Check, Fraction]]:
    """Each roll, with the chance of making it and winning. The other side may not roll at all."""
    theirs = sorted(
        _standing(
            None if against is None else judge(roll, target=against, profile=profile), profile
        )
        for roll in ROLLS
    )
    for roll in ROLLS:
        check = judge(roll, target=target, profile=profile)
        yield check, Fraction(bisect_left(theirs, _standing(check, profile)), len(ROLLS) ** 2)


def winning_chance(target: int, against: int | None, profile: Profile) -> Fraction:
    """The chance of winning outright, against a side that rolls under `against` or not at all."""
    return sum((chance for _, chance in wins_by_roll(target, against, profile)), Fraction(0))
