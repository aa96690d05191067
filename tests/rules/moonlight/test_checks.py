"""Moonlight's exact odds against counting every roll, and the strictness of its examples."""

from fractions import Fraction
from itertools import product

import pytest

from ep_rules.moonlight.checks import count_successes, judge, oppose, pass_chance, win_chance
from ep_rules.moonlight_settings import MoonlightSettings
from support.examples.case import check_example
from support.examples.compare import ExampleFailed


def every_count(pool, rules):
    rolls = product(range(1, rules.die_sides + 1), repeat=pool)
    return [count_successes(faces, rules) for faces in rolls]


@pytest.mark.parametrize(
    "rules", [MoonlightSettings(), MoonlightSettings(5, 4), MoonlightSettings(2, 2)]
)
@pytest.mark.parametrize("pool", range(5))
def test_the_odds_match_counting_every_roll(pool, rules):
    """ML-DICE-2, ML-TEST-2, ML-OPP-1."""
    ours, theirs = every_count(pool, rules), every_count(2, rules)
    wins = sum(oppose(a, b)[0] == "a" for a in ours for b in theirs)

    assert win_chance(pool, 2, rules) == Fraction(wins, len(ours) * len(theirs))
    for difficulty in range(7):
        passes = sum(judge([count], difficulty).passed for count in ours)
        assert pass_chance(pool, difficulty, rules) == Fraction(passes, len(ours))


@pytest.mark.parametrize(
    ("op", "given", "expected", "complaint"),
    [
        ("duel", {}, {"pool": 0}, "Unknown op"),
        ("pool", {"skil": 3}, {"pool": 0}, "skil"),
        ("pool", {"settings": {"sides": 8}}, {"pool": 0}, "sides"),
        ("pool", {"skill": 3}, {"size": 3}, "size is unknown"),
        ("pool", {"skill": 3}, {"pool": 4}, "pool is 3, not 4"),
        ("pool", {"skill": 3}, {"refused": "anything"}, "refused is false"),
        ("psi", {"effect": "multitask"}, {"difficulty": "easy"}, "refused"),
    ],
)
def test_a_wrong_example_fails(op, given, expected, complaint):
    with pytest.raises(ExampleFailed, match=complaint):
        check_example({"op": op, "input": given, "expected": expected})
