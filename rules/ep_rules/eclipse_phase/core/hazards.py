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

# A fire grows every 5 turns. One that a weapon lights starts at its third stage, 2d10.
TURNS_A_STAGE = 5
IGNITED_FIRE_AGE = 2 * TURNS_A_STAGE
BAD_AIR_DAMAGE = 10
TURNS_BETWEEN_BREATHS = TURNS_A_MINUTE // 2


def fall_damage(metres: float) -> Expression:
    """Return the damage of a fall. Only full metres count."""
    whole = math.floor(metres)
    return d10s(min(3, whole // 3 + 1), max(0, whole - 8))


def collision_damage(mass: int) -> Expression:
    """Return the damage of a collision at walking pace. `mass` is the Durability of what hits."""
    return d10s(1, divide_up(mass, 10))


def fire_damage(turns_alight: int) -> Expression:
    """Return one turn's damage from a fire that has burned for this long."""
    stage = turns_alight // TURNS_A_STAGE
    return d10s(min(3, stage), 5 * max(0, stage - 3)) if stage else HALF_D10


def breath_target(character: Character, turns_without_air: int) -> TargetNumber | None:
    """Return the target number of the DUR test for lack of air, or None if none is due this turn.

    The first comes after a minute. One follows every 30 seconds, each at a further −10.
    """
    tests, rest = divmod(turns_without_air - TURNS_A_MINUTE, TURNS_BETWEEN_BREATHS)
    if tests < 0 or rest:
        return None
    base = Term(say("figure.durability"), durability(character).value)
    mounting = [Term(say("status.suffocating"), -10 * tests)] if tests else []
    return TargetNumber(base, (*mounting, *impairments(character)))
