"""Mental health (EP-STR-2 to 4): what one shock does to an ego."""

from dataclasses import dataclass
from typing import Literal

from ..phrases import say
from ..report import Term
from .character import Character
from .figures import insanity_rating, lucidity, trauma_threshold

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
