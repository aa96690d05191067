"""Tests: successes against a difficulty or an opponent, and their exact odds."""

import re
from collections.abc import Iterable
from fractions import Fraction
from math import comb
from typing import Literal

from msgspec import Struct

from ep_rules.moonlight_settings import MOST_POOL, MoonlightSettings
from ep_rules.phrases import Phrase, Refusal, say
from ep_rules.text import folded

# The difficulties, or "rungs". Each one's index is the successes that it needs (ML-DIFF-1 to 3).
RUNGS = ("trivial", "easy", "average", "arduous", "difficult", "superhuman")
_FRENCH_RUNGS = ("trivial", "facile", "moyen", "ardu", "difficile", "surhumain")
# "Difficulté" is feminine.
_FEMININE_RUNGS = ("triviale", "facile", "moyenne", "ardue", "difficile", "surhumaine")
_BY_NAME = {n: names.index(n) for names in (RUNGS, _FRENCH_RUNGS, _FEMININE_RUNGS) for n in names}
TRIVIAL, EASY, AVERAGE, ARDUOUS, DIFFICULT, SUPERHUMAN = range(len(RUNGS))

Side = Literal["a", "b"]


def rung(name: str) -> int | None:
    """Return the difficulty with this English or French name, such as "Superhuman +2", or None."""
    beyond = re.fullmatch(r"([a-z]+) *\+ *([0-9]{1,3})", folded(name))
    if beyond and _BY_NAME.get(beyond[1]) == SUPERHUMAN:
        difficulty = SUPERHUMAN + int(beyond[2])
        return difficulty if difficulty <= MOST_POOL else None
    return _BY_NAME.get(folded(name))


def rung_name(difficulty: int) -> Phrase:
    if difficulty > SUPERHUMAN:
        return say("ml.beyond", extra=difficulty - SUPERHUMAN)
    return say(f"ml.rung.{RUNGS[difficulty]}")


def die_chance(rules: MoonlightSettings) -> Fraction:
    """Return the chance that one die is a success, or refuse if none can be (ML-DICE-2)."""
    if rules.success_on > rules.die_sides:
        raise Refusal("ml.no_success", face=rules.success_on, sides=rules.die_sides)
    return Fraction(rules.die_sides - rules.success_on + 1, rules.die_sides)


def count_successes(faces: Iterable[int], rules: MoonlightSettings) -> int:
    """Count the dice that reach the world's success number (ML-DICE-1)."""
    die_chance(rules)
    return sum(face >= rules.success_on for face in faces)


class Verdict(Struct, frozen=True):
    """The result of a test against a difficulty."""

    successes: int
    difficulty: int

    @property
    def passed(self) -> bool:
        """Whether the successes reach the difficulty (ML-TEST-2)."""
        return self.successes >= self.difficulty

    @property
    def quality(self) -> int:
        """The margin by which the test passed or failed (ML-TEST-3)."""
        return abs(self.successes - self.difficulty)

    @property
    def narrow(self) -> bool:
        """Whether it passed with nothing to spare, which brings a complication (ML-TEST-4)."""
        return self.successes == self.difficulty

    @property
    def phrase(self) -> Phrase:
        outcome = "narrow" if self.narrow else "passed" if self.passed else "failed"
        return say(f"ml.verdict.{outcome}", quality=self.quality)


def judge(successes_each: Iterable[int], difficulty: int) -> Verdict:
    """Add the successes of all who rolled, and compare them with the difficulty (ML-COOP-2)."""
    return Verdict(sum(successes_each), difficulty)


def oppose(a: int, b: int) -> tuple[Side | None, int]:
    """Compare two counts of successes. Returns the winner (None for a tie) and the margin.

    See ML-OPP-1 and ML-OPP-2.
    """
    return ("a" if a > b else "b" if b > a else None), abs(a - b)


def success_distribution(pool: int, rules: MoonlightSettings) -> list[Fraction]:
    """Return the chance of each number of successes from a pool, starting at 0."""
    hit = die_chance(rules)
    return [comb(pool, n) * hit**n * (1 - hit) ** (pool - n) for n in range(pool + 1)]


def pass_chance(pool: int, difficulty: int, rules: MoonlightSettings) -> Fraction:
    return sum(success_distribution(pool, rules)[difficulty:], Fraction())


def win_chance(pool: int, against: int, rules: MoonlightSettings) -> Fraction:
    """Return the chance that a pool rolls more successes than a pool of `against` dice."""
    theirs, fewer, won = success_distribution(against, rules), Fraction(), Fraction()
    for successes, chance in enumerate(success_distribution(pool, rules)):
        won += chance * fewer
        fewer += theirs[successes] if successes <= against else 0
    return won
