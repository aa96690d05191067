"""Where things are on a map. The module converts every grid and unit to metres."""

import math
from typing import Annotated

from msgspec import Meta

from .bounds import Record, Uuid

FARTHEST = 10**9

Coordinate = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Metres = Annotated[float, Meta(ge=0, le=FARTHEST)]


class Place(Record, frozen=True):
    """The centre of a token, or a point. As on a screen, `y` grows downwards.

    The outline is a rectangle, `width` along `x` by `depth`, with a rounded border that adds `size`
    to both: `size` alone is a circle. A `large` token fills its outline, as a vehicle does. Any
    other is someone who stands at the centre of one square.
    """

    map: Uuid
    x: Coordinate
    y: Coordinate
    elevation: Coordinate = 0
    size: Metres = 0
    width: Metres = 0
    depth: Metres = 0
    large: bool = False


def centre_of(place: Place) -> Place:
    return Place(place.map, place.x, place.y, place.elevation)


def distance(a: Place | None, b: Place | None) -> float | None:
    """To the nearest part of a large token, and to the centre of any other."""
    return gap(a and _filled(a), b and _filled(b))


def _filled(place: Place) -> Place:
    return place if place.large else centre_of(place)


def gap(a: Place | None, b: Place | None) -> float | None:
    """From outline to outline with height, or None unless both are on one map.

    It is rounded to a decimetre, or a stray pixel would push a token over a limit.
    """
    if a is None or b is None or a.map != b.map:
        return None
    return round(_apart(a, b), 1)


def _apart(a: Place, b: Place) -> float:
    """A token has no height of its own, so it is taken to be as tall as its shorter side."""
    heights = min(a.width, a.depth) + min(b.width, b.depth)
    between = math.hypot(
        max(0, abs(a.x - b.x) - (a.width + b.width) / 2),
        max(0, abs(a.y - b.y) - (a.depth + b.depth) / 2),
        max(0, abs(a.elevation - b.elevation) - heights / 2),
    )
    return max(0, between - (a.size + b.size) / 2)


def nearest_in_wedge(origin: Place, degrees: float, angle: float, place: Place) -> float | None:
    """How far from `origin` an outline enters a wedge of this heading and `angle`, if it does.

    Seen from above, and with a rounded outline taken as the rectangle around it.
    """
    halves = ((place.width + place.size) / 2, (place.depth + place.size) / 2)
    offsets = (place.x - origin.x, place.y - origin.y)
    spans = [(offset - half, offset + half) for offset, half in zip(offsets, halves, strict=True)]
    x, y = (max(low, min(high, 0)) for low, high in spans)
    if not (x or y) or degrees_between(math.degrees(math.atan2(y, x)), degrees) <= angle / 2:
        return math.hypot(x, y)
    # Its nearest point is outside the wedge, so it can only come in across one of the two sides.
    entries = (_entry(spans, degrees + side * angle / 2) for side in (-1, 1))
    return min((metres for metres in entries if metres is not None), default=None)


def _entry(spans: list[tuple[float, float]], degrees: float) -> float | None:
    """How far a ray from (0, 0) goes before it meets the rectangle of these `x` and `y` spans."""
    angle, enters, leaves = math.radians(degrees), 0.0, math.inf
    for (low, high), pace in zip(spans, (math.cos(angle), math.sin(angle)), strict=True):
        if pace:
            first, last = sorted((low / pace, high / pace))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low <= 0 <= high:
            return None
    return enters if enters <= leaves else None


def degrees_between(first: float, second: float) -> float:
    return abs((first - second + 180) % 360 - 180)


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
