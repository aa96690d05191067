"""Mental health (EP-STR-2 to 7): what one shock does to an ego."""

from dataclasses import dataclass, replace
from typing import Literal

from ..bounds import Record
from ..expression import Expression, Handful, parse
from ..phrases import say
from ..report import Term
from .character import Character
from .figures import insanity_rating, lucidity, trauma_threshold
from .tables import load

HARDENED_AFTER = 5
DISORDER = 4
DOWN = "↓"


class MergingRow(Record, frozen=True):
    """EP-SLV-6. `success` and `failure` are stress values."""

    under_h: int | None
    modifier: int
    success: int
    failure: str


class _Tables(Record, frozen=True):
    causes: dict[str, str]
    derangements: tuple[tuple[str, ...], ...]
    merging: tuple[MergingRow, ...]


MIND = load("mind.json", _Tables)


class _RoundedDown(Handful):
    def worth(self, pips: int) -> int:
        return self.sign * (pips // self.divisor)

    def __str__(self) -> str:
        return super().__str__() + DOWN


def stress_value(text: str) -> Expression:
    """Any dice expression. With ↓ in it, divided dice round down, as most of EP-STR-6's do."""
    expression = parse(text.replace(DOWN, ""))
    if DOWN not in text:
        return expression
    down = (_RoundedDown(h.count, h.faces, h.divisor, h.sign) for h in expression.handfuls)
    return replace(expression, handfuls=tuple(down))


HALF_A_DIE = stress_value(f"1d10/2{DOWN}")

Sanity = Literal["active", "catatonic", "insane"]


@dataclass(frozen=True, slots=True)
class Shock:
    """`stress` and `traumas` are this event's own; the totals include it."""

    stress: int
    traumas: int
    total_stress: int
    total_traumas: int
    sanity: Sanity


def sanity(character: Character, stress: int) -> Sanity:
    """EP-STR-2."""
    if stress >= insanity_rating(character).value:
        return "insane"
    return "catatonic" if stress >= lucidity(character).value else "active"


def trauma_penalty(traumas: int) -> Term:
    """EP-STR-3."""
    return Term(say("reason.traumas", count=traumas), -10 * traumas)


def take_stress(character: Character, stress: int) -> Shock:
    """EP-STR-3: traumas come from this event alone."""
    traumas = stress // trauma_threshold(character).value
    total = character.stress + stress
    return Shock(stress, traumas, total, character.traumas + traumas, sanity(character, total))
