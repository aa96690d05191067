"""Falls, collisions, fire and bad air (EP-DMG-7 and 8)."""

import math

from ep_rules.expression import Expression, divide_up
from ep_rules.phrases import say
from ep_rules.report import Term

from ..model.character import Character
from ..model.durations import TURNS_A_MINUTE
from .checks import TargetNumber
from .d10 import HALF_D10, d10s
from .stats import durability
from .target_numbers import impairments

TURNS_A_STAGE = 5
IGNITED_FIRE_AGE = 2 * TURNS_A_STAGE
BAD_AIR_DAMAGE = 10
TURNS_BETWEEN_BREATHS = TURNS_A_MINUTE // 2


def fall_damage(metres: float) -> Expression:
    """Only full metres count."""
    whole = math.floor(metres)
    return d10s(min(3, whole // 3 + 1), max(0, whole - 8))


def collision_damage(mass: int) -> Expression:
    """At a walk. `mass` is a Durability."""
    return d10s(1, divide_up(mass, 10))


def fire_damage(turns_alight: int) -> Expression:
    stage = turns_alight // TURNS_A_STAGE
    return d10s(min(3, stage), 5 * max(0, stage - 3)) if stage else HALF_D10


def breath_target(character: Character, turns_without_air: int) -> TargetNumber | None:
    """The DUR test that falls due now, if one does. The first of them has no penalty."""
    tests, rest = divmod(turns_without_air - TURNS_A_MINUTE, TURNS_BETWEEN_BREATHS)
    if tests < 0 or rest:
        return None
    base = Term(say("figure.durability"), durability(character).value)
    mounting = [Term(say("status.suffocating"), -10 * tests)] if tests else []
    return TargetNumber(base, (*mounting, *impairments(character)))
