"""Geometry on a map, in metres. The Foundry module converts from each scene's grid and units."""

import math
from typing import Annotated

from msgspec import Meta

from .bounds import Record, Uuid

FARTHEST = 10**9

Coordinate = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Metres = Annotated[float, Meta(ge=0, le=FARTHEST)]


class Place(Record, frozen=True):
    """The position and outline of a token, or a bare point. As on a screen, `y` grows downwards.

    The outline is a rectangle, `width` along `x` by `depth`, with a rounded border that adds `size`
    to both. So `size` alone gives a circle. A `large` token, such as a vehicle, fills its outline;
    any other is a person who stands at its centre.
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
    """Return the place as a point, with no outline."""
    return Place(place.map, place.x, place.y, place.elevation)


def distance(a: Place | None, b: Place | None) -> float | None:
    """Return the range in metres, to the edge of a large token and the centre of any other."""
    return gap(a and _filled(a), b and _filled(b))


def _filled(place: Place) -> Place:
    return place if place.large else centre_of(place)


def gap(a: Place | None, b: Place | None) -> float | None:
    """Return the metres between two outlines, height included, or None if not on the same map.

    The result is rounded to a decimetre, so that a stray pixel does not put a token out of range.
    """
    if a is None or b is None or a.map != b.map:
        return None
    return round(_apart(a, b), 1)


def _apart(a: Place, b: Place) -> float:
    """The unrounded gap. Tokens have no height, so each counts as tall as its shorter side."""
    heights = min(a.width, a.depth) + min(b.width, b.depth)
    between = math.hypot(
        max(0, abs(a.x - b.x) - (a.width + b.width) / 2),
        max(0, abs(a.y - b.y) - (a.depth + b.depth) / 2),
        max(0, abs(a.elevation - b.elevation) - heights / 2),
    )
    return max(0, between - (a.size + b.size) / 2)


def nearest_in_wedge(origin: Place, degrees: float, angle: float, place: Place) -> float | None:
    """Return the distance from `origin` to the nearest part of an outline that is inside a wedge.

    The wedge points towards `degrees` and is `angle` wide. The result is None if the outline is
    wholly outside it. Height is ignored, and a rounded outline counts as its bounding rectangle.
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
    """Return how far a ray from (0, 0) goes to meet a rectangle, given as its x and y spans."""
    angle, enters, leaves = math.radians(degrees), 0.0, math.inf
    for (low, high), pace in zip(spans, (math.cos(angle), math.sin(angle)), strict=True):
        if pace:
            first, last = sorted((low / pace, high / pace))
            enters, leaves = max(enters, first), min(leaves, last)
        elif not low <= 0 <= high:
            return None
    return enters if enters <= leaves else None


def degrees_between(first: float, second: float) -> float:
    """Return the smaller angle between two headings, from 0 to 180."""
    return abs((first - second + 180) % 360 - 180)


def heading(origin: Place, toward: Place) -> float:
    """Return the direction from one place to another, in degrees clockwise from the east."""
    return math.degrees(math.atan2(toward.y - origin.y, toward.x - origin.x))


def moved(place: Place, metres: float, degrees: float) -> Place:
    """Return the point that lies so many metres from `place` on this heading."""
    angle = math.radians(degrees)
    x, y = place.x + metres * math.cos(angle), place.y + metres * math.sin(angle)
    return Place(place.map, _on_map(x), _on_map(y), place.elevation)


def _on_map(coordinate: float) -> float:
    return max(-FARTHEST, min(FARTHEST, round(coordinate, 3)))


def metres_text(metres: float) -> str:
    """Write a distance with at most one decimal: "3", "2.5"."""
    return f"{metres:.1f}".removesuffix(".0")
