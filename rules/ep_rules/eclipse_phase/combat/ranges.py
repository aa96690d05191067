"""Range (EP-RNG): the limits of each band, and which band a distance falls in."""

import math

from msgspec import Struct

from ..core.stats import aptitude
from ..model.character import Character
from ..model.items import WeaponSettings
from ..model.tables import RangeBand
from .wielded_weapon import WieldedWeapon

POINT_BLANK_M = 2
BANDS: tuple[RangeBand, ...] = ("short", "medium", "long", "extreme")
# The limit of each band for a thrown blade, as a multiple of the thrower's SOM.
THROWN_BLADE = (0.2, 0.5, 1, 2)


class Ranges(Struct, frozen=True):
    """A weapon's ranges in metres: each band's upper limit (inclusive), and the minimum."""

    limits: tuple[float, ...]
    least: float = 0

    def band(self, metres: float) -> RangeBand | None:
        """Return the band that a distance falls in, or None if it is too near or too far."""
        if not self.least <= metres <= self.limits[-1]:
            return None
        if metres <= POINT_BLANK_M:
            return "point_blank"
        return next(band for band, limit in zip(BANDS, self.limits, strict=True) if metres <= limit)


def ranges_of(character: Character, wielded: WieldedWeapon, settings: WeaponSettings) -> Ranges:
    """Return a weapon's ranges in these hands, allowing for gravity and vacuum (EP-RNG-1, 2)."""
    weapon, size = wielded.weapon, wielded.size
    factors = THROWN_BLADE if weapon.kind == "melee" else size.range_som_factors if size else ()
    if factors:
        limits = [aptitude(character, "SOM").value * factor for factor in factors]
    else:
        own = (weapon.short_m, weapon.medium_m, weapon.long_m, weapon.extreme_m)
        limits = list(size.range_m if size else own)
    if weapon.kind == "beam":
        limits[-1] = math.inf if settings.vacuum else limits[-1]
    elif settings.gravity > 1:
        limits = [limit / settings.gravity for limit in limits]
    else:
        limits[-1] = limits[-1] / settings.gravity if settings.gravity else math.inf
    # Without rounding, 15 × 0.2 is a hair over 3.
    return Ranges(tuple(round(limit, 6) for limit in limits), size.min_range_m if size else 0)
