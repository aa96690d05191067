"""The floor or the ceiling of a pool's value, as a function of the pool's maximum.

An undo can change the maximum too, so a stored step cannot know which one it will be replayed
under.
"""

Limit = tuple[tuple[int, int], ...]
"""Pairs of `offset` and `most`. The limit is the highest of `min(maximum + offset, most)`."""


def fixed(number: int) -> Limit:
    """The limit that is always `number`, since a maximum is never negative."""
    return ((number, number),)


def limit_at(limit: Limit, maximum: int) -> int:
    return max(min(maximum + offset, most) for offset, most in limit)


def shifted(limit: Limit, by: int, low: Limit, high: Limit) -> Limit:
    """The limit that is `max(low, min(limit + by, high))` under every maximum."""
    lowered = (
        (min(offset + by, high_offset), min(most + by, high_most))
        for offset, most in limit
        for high_offset, high_most in high
    )
    kept: list[tuple[int, int]] = []
    # Drop each pair that another equals or exceeds in both numbers, since it is never the highest.
    for offset, most in sorted([*low, *lowered], reverse=True):
        if not kept or most > kept[-1][1]:
            kept.append((offset, most))
    return tuple(kept)
