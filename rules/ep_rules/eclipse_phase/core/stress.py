"""Mental health (EP-STR-2 to 7): what one horror does to an ego."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ep_rules.bounds import Record
from ep_rules.expression import DOWN, Expression, parse
from ep_rules.phrases import say
from ep_rules.report import Term

from ..model.character import Character
from ..model.tables import load
from .stats import insanity_rating, lucidity, trauma_threshold

HARDENED_AFTER = 5
DISORDER = 4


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


def stress_value(text: str) -> Expression:
    """Any dice expression. With ↓ in it, divided dice round down, as most of EP-STR-6's do."""
    expression = parse(text.replace(DOWN, ""))
    if DOWN not in text:
        return expression
    return replace(expression, groups=tuple(replace(h, down=True) for h in expression.groups))


Sanity = Literal["active", "catatonic", "insane"]


class StressTaken(Struct, frozen=True):
    """`stress` and `traumas` are this event's own; the total includes it."""

    stress: int
    traumas: int
    total_stress: int
    sanity: Sanity


def sanity(character: Character, stress: int) -> Sanity:
    """EP-STR-2."""
    if stress == 0:
        return "active"
    if stress >= insanity_rating(character).value:
        return "insane"
    return "catatonic" if stress >= lucidity(character).value else "active"


def is_insane(character: Character) -> bool:
    return sanity(character, character.stress) == "insane"


def trauma_penalty(traumas: int) -> Term:
    """EP-STR-3."""
    return Term(say("reason.traumas", count=traumas), -10 * traumas)


def take_stress(character: Character, stress: int) -> StressTaken:
    """EP-STR-3: traumas come from this event alone."""
    traumas = stress // trauma_threshold(character).value
    total = character.stress + stress
    return StressTaken(stress, traumas, total, sanity(character, total))
