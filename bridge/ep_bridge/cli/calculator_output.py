"""Formats the sums and exact chances that `roll`, `attack` and `pool` print."""

from collections.abc import Sequence
from fractions import Fraction

from ep_bridge.i18n import translate
from ep_rules.odds import percent
from ep_rules.phrases import Slot
from ep_rules.report import Term


def fraction(value: Fraction) -> str:
    return f"{value.numerator}/{value.denominator}"


def chance(key: str, value: Fraction, **slots: Slot) -> str:
    return translate(key, fraction=fraction(value), percent=percent(value), **slots)


def sum_of(terms: Sequence[Term]) -> str:
    """A base value, followed by each modifier with its reason."""
    base, *modifiers = terms
    parts = [
        translate(
            "cli.roll.dropped" if term.dropped else "cli.roll.term",
            reason=term.reason,
            value=f"{term.value:+}",
        )
        for term in modifiers
    ]
    return ", ".join([str(base.value), *parts])
