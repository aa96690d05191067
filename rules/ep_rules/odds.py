"""Turns an exact chance into the percentage that a preview shows."""

from fractions import Fraction


def percent(chance: Fraction) -> int:
    """Round to a whole percentage. Only a certainty shows as 100, and an impossibility as 0."""
    rounded = round(chance * 100)
    return rounded if chance in (0, 1) else max(1, min(99, rounded))
