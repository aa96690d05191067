"""Exact chances, as a screen shows them."""

from fractions import Fraction


def percent(chance: Fraction) -> int:
    """Rounded, but never to a certainty that it is not."""
    rounded = round(chance * 100)
    return rounded if chance in (0, 1) else max(1, min(99, rounded))
