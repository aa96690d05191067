"""The kind `range`: a weapon's limits in given surroundings, and the band of a distance."""

import math

from ep_rules.bounds import Record
from ep_rules.eclipse_phase.combat.ranges import BANDS, ranges_of
from ep_rules.eclipse_phase.combat.situation import range_modifier
from ep_rules.eclipse_phase.combat.wielded_weapon import wield
from ep_rules.eclipse_phase.model.character import Character
from ep_rules.eclipse_phase.model.items import Weapon, WeaponSettings


class Inputs(Record, frozen=True):
    range_m: tuple[float, float, float, float]
    distance_m: float = 0
    gravity: float = 1
    beam: bool = False
    vacuum: bool = False


class Rolls(Record, frozen=True):
    pass


def run(inputs, _rolls, _profile_name):
    limits = {f"{band}_m": limit for band, limit in zip(BANDS, inputs.range_m, strict=True)}
    owner = Character(items={"gun": Weapon(kind="beam" if inputs.beam else "firearm", **limits)})
    arms = wield(owner, "gun")
    ranges = ranges_of(owner, arms, WeaponSettings(gravity=inputs.gravity, vacuum=inputs.vacuum))
    band = ranges.band(inputs.distance_m)
    return {
        **{
            f"{name}_limit": None if limit == math.inf else limit
            for name, limit in zip(BANDS, ranges.limits, strict=True)
        },
        # EP-RNG-1 has four bands; point-blank is a bonus within the first.
        "band": "short" if band == "point_blank" else band,
        "modifier": band and range_modifier(arms, band).value,
    }
