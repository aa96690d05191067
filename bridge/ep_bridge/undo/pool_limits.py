"""A floor or a ceiling of a pool's value that depends on the pool's maximum.

Which maximum a step will meet is not known until it is replayed, since undo can change that too.
"""

Limit = tuple[tuple[int, int], ...]
"""Pairs of `offset` and `most`. The limit is the highest of `min(maximum + offset, most)`."""


def fixed(number: int) -> Limit:
    """A maximum is never negative, so this pair always gives `number`."""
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
    # A pair adds nothing if another is as high in both, so no two that are kept share a `most`.
    for offset, most in sorted([*low, *lowered], reverse=True):
        if not kept or most > kept[-1][1]:
            kept.append((offset, most))
    return tuple(kept)
