"""The d100 test and the opposed test (EP-TEST-1 to 6, EP-OPP), with their exact odds."""

from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from ep_rules.dice import Die
from ep_rules.phrases import Phrase, say
from ep_rules.report import Step, Term, nonzero, total

from ..model.tables import Profile

MODIFIER_LIMIT = 60
WIDE_MARGIN = 30
ROLLS = range(100)

Side = Literal["a", "b"]
VariableOutcome = Literal["a", "b", "both", "neither"]


class TargetNumber(Struct, frozen=True):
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
        return TargetNumber(self.base, (*nonzero(terms), *self.modifiers))

    @property
    def terms(self) -> tuple[Term, ...]:
        """Terms that add up to `value`, the clamp being one of them."""
        excess = self.modifier - total(self.modifiers)
        clamp = [Term(say("reason.clamp", limit=MODIFIER_LIMIT), excess)] if excess else []
        return (self.base, *self.modifiers, *clamp)

    def step(
        self, label: Phrase | None = None, result: Phrase | None = None, dice: tuple[Die, ...] = ()
    ) -> Step:
        return Step(self.terms, Term(say("test.target"), self.value), label, result, dice)


class Check(Struct, frozen=True):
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
    return Check(target, roll, success, roll % 11 == 0, max(0, margin))  # EP-TEST-4


def _opposed_rank(check: Check | None, profile: Profile) -> tuple[bool, bool, int]:
    if check is None or not check.success:
        return (False, False, 0)
    return (True, check.critical and profile.critical_beats_higher_roll, check.roll)


def winner(a: Check | None, b: Check | None, profile: Profile) -> Side | None:
    """EP-OPP-1 and 2. None is a deadlock; a side that cannot roll counts as having failed."""
    first, second = _opposed_rank(a, profile), _opposed_rank(b, profile)
    if first == second:
        return None
    return "a" if first > second else "b"


def win_score(own: Check, rival: Check | None, profile: Profile) -> int:
    """1 for a win, 0 for a deadlock, −1 for a loss."""
    return {"a": 1, None: 0, "b": -1}[winner(own, rival, profile)]


def variable_outcome(a: Check | None, b: Check | None) -> VariableOutcome:
    """EP-OPP-4: who succeeded, with no comparing of rolls."""
    if a and a.success:
        return "both" if b and b.success else "a"
    return "b" if b and b.success else "neither"


def _successful_rolls(target: int) -> range:
    return range(max(0, min(98, target)) + 1)


def success_count(target: int) -> int:
    """Out of the 100 rolls."""
    return len(_successful_rolls(target))


def success_chance(target: int) -> Fraction:
    return Fraction(success_count(target), len(ROLLS))


def _successes(target: int, profile: Profile) -> list[Check]:
    return [judge(roll, target=target, profile=profile) for roll in _successful_rolls(target)]


def wins_by_roll(target: int, against: int | None, profile: Profile) -> Iterator[tuple[Check, int]]:
    """Each success, and how many of the other side's rolls it beats. They may not roll at all."""
    rivals = [] if against is None else _successes(against, profile)
    theirs = sorted([_opposed_rank(check, profile) for check in rivals])
    failures = len(ROLLS) - len(theirs)
    for check in _successes(target, profile):
        yield check, failures + bisect_left(theirs, _opposed_rank(check, profile))


def winning_chance(target: int, against: int | None, profile: Profile) -> Fraction:
    """The chance of winning outright, against a side that rolls under `against` or not at all."""
    return Fraction(
        sum(wins for _, wins in wins_by_roll(target, against, profile)), len(ROLLS) ** 2
    )
