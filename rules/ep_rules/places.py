"""Where things are on a map. The module converts every grid and unit to metres."""

import math
from typing import Annotated

from msgspec import Meta

from .bounds import Record, Uuid

FARTHEST = 10**9

Coordinate = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Metres = Annotated[float, Meta(ge=0, le=FARTHEST)]


class Place(Record, frozen=True):
    """The centre of something that is `size` across. As on a screen, `y` grows downwards."""

    map: Uuid
    x: Coordinate
    y: Coordinate
    elevation: Coordinate = 0
    size: Metres = 0


def distance(a: Place | None, b: Place | None) -> float | None:
    """From centre to centre with height, or None unless both are on one map.

    It is rounded to a decimetre, or a stray pixel would push a token over a limit.
    """
    if a is None or b is None or a.map != b.map:
        return None
    return round(math.dist((a.x, a.y, a.elevation), (b.x, b.y, b.elevation)), 1)


def gap(a: Place | None, b: Place | None) -> float | None:
    """From edge to edge, so that neighbours touch whatever the size of the grid."""
    if a is None or b is None or (apart := distance(a, b)) is None:
        return None
    return round(max(0, apart - (a.size + b.size) / 2), 1)


def heading(origin: Place, toward: Place) -> float:
    """In degrees, clockwise from the east."""
    return math.degrees(math.atan2(toward.y - origin.y, toward.x - origin.x))


def moved(place: Place, metres: float, degrees: float) -> Place:
    angle = math.radians(degrees)
    x, y = place.x + metres * math.cos(angle), place.y + metres * math.sin(angle)
    return Place(place.map, _on_map(x), _on_map(y), place.elevation)


def _on_map(coordinate: float) -> float:
    return max(-FARTHEST, min(FARTHEST, round(coordinate, 3)))


def metres_text(metres: float) -> str:
    return f"{metres:.1f}".removesuffix(".0")
