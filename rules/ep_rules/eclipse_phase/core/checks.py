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
    """The number to roll at or under on a d100: a base, such as a skill, and its modifiers."""

    base: Term
    modifiers: tuple[Term, ...] = ()

    @property
    def modifier(self) -> int:
        """The sum of the modifiers, limited to ±60 (EP-TEST-3)."""
        return max(-MODIFIER_LIMIT, min(MODIFIER_LIMIT, total(self.modifiers)))

    @property
    def value(self) -> int:
        """The final number, which may be negative or above 99 (EP-TEST-1)."""
        return self.base.value + self.modifier

    def plus(self, *terms: Term) -> "TargetNumber":
        """Return a copy with these modifiers in front of the others."""
        return TargetNumber(self.base, (*nonzero(terms), *self.modifiers))

    @property
    def terms(self) -> tuple[Term, ...]:
        """The terms that add up to `value`, with one for the ±60 limit if it applies."""
        excess = self.modifier - total(self.modifiers)
        clamp = [Term(say("reason.clamp", limit=MODIFIER_LIMIT), excess)] if excess else []
        return (self.base, *self.modifiers, *clamp)

    def step(
        self, label: Phrase | None = None, result: Phrase | None = None, dice: tuple[Die, ...] = ()
    ) -> Step:
        """Return the line of working that shows this sum on a card."""
        return Step(self.terms, Term(say("test.target"), self.value), label, result, dice)


class Check(Struct, frozen=True):
    """A d100 roll compared with its target number. `margin` is the margin of success or failure."""

    target: int
    roll: int
    success: bool
    critical: bool
    margin: int

    @property
    def excellent(self) -> bool:
        """Whether it is an Excellent Success (EP-TEST-6)."""
        return self.success and self.margin >= WIDE_MARGIN

    @property
    def severe(self) -> bool:
        """Whether it is a Severe Failure (EP-TEST-6)."""
        return not self.success and self.margin >= WIDE_MARGIN

    @property
    def quality(self) -> Literal["strong", "weak"]:
        """The result of a simple success test, which cannot fail (EP-TEST-14)."""
        return "strong" if self.success else "weak"


def reading(die: Die) -> int:
    """Return a d100's value from 0 to 99: the face 100 reads 00 (EP-DICE-1)."""
    return die.face % 100


def judge(roll: int, *, target: int, profile: Profile) -> Check:
    """Compare a roll with a target number. 00 always succeeds, 99 fails, doubles are critical."""
    success = roll == 0 or (roll <= target and roll != 99)  # EP-TEST-1, EP-TEST-2
    if not success:
        margin = roll - target
    elif profile.margin_is_roll:  # EP-TEST-5
        margin = roll
    else:
        margin = target - roll
    return Check(target, roll, success, roll % 11 == 0, max(0, margin))  # EP-TEST-4


def _opposed_rank(check: Check | None, profile: Profile) -> tuple[bool, bool, int]:
    """Return a sort key for one side of an opposed test. The higher key wins."""
    if check is None or not check.success:
        return (False, False, 0)
    return (True, check.critical and profile.critical_beats_higher_roll, check.roll)


def winner(a: Check | None, b: Check | None, profile: Profile) -> Side | None:
    """Return who wins an opposed test, or None for a deadlock (EP-OPP-1 and 2).

    Pass None for a side that cannot roll, which counts as a failure.
    """
    first, second = _opposed_rank(a, profile), _opposed_rank(b, profile)
    if first == second:
        return None
    return "a" if first > second else "b"


def win_score(own: Check, rival: Check | None, profile: Profile) -> int:
    """1 for a win, 0 for a deadlock, −1 for a loss."""
    return {"a": 1, None: 0, "b": -1}[winner(own, rival, profile)]


def variable_outcome(a: Check | None, b: Check | None) -> VariableOutcome:
    """Return who succeeded in a variable opposed test, which compares no rolls (EP-OPP-4)."""
    if a and a.success:
        return "both" if b and b.success else "a"
    return "b" if b and b.success else "neither"


def _successful_rolls(target: int) -> range:
    return range(max(0, min(98, target)) + 1)


def success_count(target: int) -> int:
    """Return how many of the 100 possible rolls succeed."""
    return len(_successful_rolls(target))


def success_chance(target: int) -> Fraction:
    return Fraction(success_count(target), len(ROLLS))


def _successes(target: int, profile: Profile) -> list[Check]:
    return [judge(roll, target=target, profile=profile) for roll in _successful_rolls(target)]


def wins_by_roll(target: int, against: int | None, profile: Profile) -> Iterator[tuple[Check, int]]:
    """Yield each successful roll, with how many of the opponent's 100 rolls it beats.

    `against` is the opponent's target number, or None if they do not roll.
    """
    rivals = [] if against is None else _successes(against, profile)
    theirs = sorted([_opposed_rank(check, profile) for check in rivals])
    failures = len(ROLLS) - len(theirs)
    for check in _successes(target, profile):
        yield check, failures + bisect_left(theirs, _opposed_rank(check, profile))


def winning_chance(target: int, against: int | None, profile: Profile) -> Fraction:
    """Return the chance of winning an opposed test. `against` is None if nobody opposes it."""
    return Fraction(
        sum(wins for _, wins in wins_by_roll(target, against, profile)), len(ROLLS) ** 2
    )
