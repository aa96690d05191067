"""Blasts, cones and suppression: who is caught, and where a miss lands (EP-AREA, EP-FIRE-7)."""

import math
from collections.abc import Sequence

from ep_rules.expression import Ways
from ep_rules.phrases import say
from ep_rules.places import (
    Place,
    centre_of,
    degrees_between,
    distance,
    gap,
    heading,
    metres_text,
    moved,
    nearest_in_wedge,
)

from ..core.checks import Check
from ..core.stats import Figure
from ..model.items import BLAST_FALLOFF
from ..model.tables import RangeBand
from .wielded_weapon import WieldedWeapon

ARMS_LENGTH_M = 1
# EP-AREA-3: at each range, how many targets a cone covers, and the d10s that it gains or loses.
CONE: dict[RangeBand, tuple[int, int]] = {
    "point_blank": (1, 1),
    "short": (1, 1),
    "medium": (2, 0),
    "long": (3, -1),
    "extreme": (3, -1),
}


def are_near(a: Place | None, b: Place | None) -> bool:
    """Whether two tokens are within a metre. If the map cannot tell, they are assumed to be."""
    return (gap(a, b) or 0) <= ARMS_LENGTH_M


def are_clustered(places: Sequence[Place | None]) -> bool:
    """Whether the tokens form one chain, with at most a metre between neighbours."""
    chain, rest = list(places[:1]), list(places[1:])
    for link in chain:
        chain += [other for other in rest if are_near(link, other)]
        rest = [other for other in rest if not are_near(link, other)]
    return not rest


def blast_falloff(metres: float) -> int:
    """Return the (negative) change to an ordinary blast's DV, by full metres (EP-AREA-1)."""
    return -BLAST_FALLOFF * int(metres)


def falloff(wielded: WieldedWeapon, metres: float) -> int | None:
    """Return the DV that this weapon's blast loses at a distance (EP-AREA-1 and 2).

    Only full metres beyond its radius count. None means that the blast does not reach that far.
    """
    if wielded.weapon.area == "radius":
        return 0 if metres <= wielded.radius else None
    return wielded.weapon.falloff * int(max(0, round(metres - wielded.radius, 1)))


def _still_harms(dv: int, lost: int) -> bool:
    return not lost or lost < dv


def dv_at(wielded: WieldedWeapon, dv: Figure, metres: float) -> Figure | None:
    """Return a blast's DV at a distance, or None if it does not reach (EP-AREA-1 and 2)."""
    lost = falloff(wielded, metres)
    if lost is None or not _still_harms(dv.value, lost):
        return None
    return dv.plus(say("reason.blast", metres=metres_text(metres)), -lost)


def ways_at(wielded: WieldedWeapon, ways: Ways, metres: float) -> Ways:
    """Apply `dv_at` to every possible total, for the odds."""
    if (lost := falloff(wielded, metres)) is None:
        return {}
    return {dv - lost: number for dv, number in ways.items() if _still_harms(dv, lost)}


def blast_extent(wielded: WieldedWeapon, dv: int) -> float:
    """Return the distance at which a blast of this DV stops doing damage."""
    if wielded.weapon.area == "radius":
        return wielded.radius
    return wielded.radius + math.ceil(max(0, dv) / wielded.weapon.falloff)


def scatter_metres(face: int, miss: Check) -> int:
    """Return how far a miss scatters: the d10, doubled or tripled by a bad miss (EP-AREA-4)."""
    return face * (3 if miss.margin > 60 else 2 if miss.margin > 30 else 1)


def scatter(origin: Place | None, point: Place, face: int, miss: Check) -> Place:
    """Return where a miss lands. The same d10 gives the distance and the bearing (EP-AREA-4)."""
    line_of_fire = heading(origin, point) if origin else 0
    return moved(point, scatter_metres(face, miss), line_of_fire + (face - 1) * 36)


def cone_length(origin: Place, point: Place) -> float:
    """Return a cone's length. It starts at the shooter's centre, however large they are."""
    return distance(centre_of(origin), point) or 0


def cone_angle(origin: Place, point: Place, width: float) -> float:
    """Return the angle, in degrees, of a cone that is `width` metres across at `point`."""
    return 2 * math.degrees(math.atan2(width / 2, cone_length(origin, point)))


def is_in_cone(origin: Place, point: Place, width: float, place: Place) -> bool:
    """Whether a token is in the cone: any part of a large one, or the centre of any other."""
    apex, length = centre_of(origin), cone_length(origin, point)
    away = gap(apex, place)
    if point.map != origin.map or away is None or away > length:
        return False
    direction, angle = heading(apex, point), cone_angle(origin, point, width)
    if not place.large:
        return degrees_between(heading(apex, place), direction) <= angle / 2
    entry = nearest_in_wedge(apex, direction, angle, place)
    return entry is not None and round(entry, 1) <= length
