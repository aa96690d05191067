"""Distances to tokens of any shape. Squares are 2 m across."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from ep_rules.eclipse_phase.combat.areas import is_in_cone
from ep_rules.places import Place, distance, gap
from support.rules.fighters import Played, battle, declare, fighter, refusal

FRAG, SMG = "frag-standard-grenade", "submachine-gun"


def point(x, y=0):
    return Place("map", x, y)


def person(x, y=0):
    return Place("map", x, y, width=2, depth=2)


def vehicle(x, y, width, depth):
    return Place("map", x, y, width=width, depth=depth, large=True)


def attack(weapon, place, *, origin=None):
    context = battle(fighter(weapon), (fighter(), place))
    attacker = replace(context.actors[0], place=origin or person(0))
    return declare(weapon), replace(context, actors=(attacker,))


@pytest.mark.parametrize(
    ("place", "damage"),
    [
        (vehicle(35, 0, 10, 10), 21),
        (vehicle(38, 9, 10, 10), 11),
        (vehicle(30, 4, 10, 2), 15),
        (Place("map", 38, 0, size=10, large=True), 15),
        (person(33), 15),
    ],
    ids=["against its side", "5 m from its corner", "a long one", "a round one", "a person"],
)
def test_a_blast_reaches_the_nearest_part_of_a_large_token(place, damage):
    """EP-AREA-1."""
    context = battle(fighter(FRAG), around=[(fighter(), place)], point=point(30))

    assert Played(declare(FRAG), context).damage("bystander0") == damage


def test_a_grenade_thrown_at_a_large_token_goes_off_at_one_point():
    context = battle(
        fighter(FRAG), (fighter(), vehicle(30, 0, 10, 10)), around=[(fighter(), person(36))]
    )
    blast = Played(declare(FRAG), context)

    assert (blast.damage("target0"), blast.damage("bystander0")) == (21, 9)


def test_melee_reaches_a_corner_and_not_across_a_long_tokens_empty_side():
    """EP-MOD-1."""
    assert Played(*attack("knife", vehicle(6, 6, 10, 10))).parts["target0"]
    too_far = refusal(*attack("knife", vehicle(0, 6, 10, 2)))
    assert (too_far.code, too_far.phrase.slots) == ("out_of_reach", {"metres": "4"})


def test_range_runs_to_and_from_a_large_tokens_side():
    """EP-RNG-1."""
    truck = vehicle(15, 0, 10, 4)
    at_it = Played(*attack("medium-pistol", truck))
    from_it = Played(*attack("medium-pistol", person(0), origin=truck))

    assert at_it.facts("actor0")[1] == from_it.facts("actor0")[1] == "Short range, 10 m"


@pytest.mark.parametrize(
    ("place", "caught"),
    [
        (vehicle(20, 7, 2, 10), True),
        (vehicle(20, 7, 10, 2), False),
        (vehicle(44, 0, 10, 2), True),
        (vehicle(44, 0, 2, 10), False),
        (vehicle(-6, 0, 10, 10), False),
    ],
)
def test_suppression_catches_a_large_token_that_reaches_into_the_cone(place, caught):
    """EP-FIRE-7. The cone is 10 m wide at 40 m."""
    assert is_in_cone(person(0), point(40), 10, place) is caught


@given(st.integers(-12, 12), st.integers(-12, 12), st.tuples(*[st.integers(1, 3)] * 4))
def test_the_gap_is_that_of_the_two_nearest_points(x, y, halves):
    def points(x, y, across, down):
        return [(x + i, y + j) for i in range(-across, across + 1) for j in range(-down, down + 1)]

    first, second = points(0, 0, *halves[:2]), points(x, y, *halves[2:])
    a, b, c, d = (2 * half for half in halves)

    assert gap(vehicle(0, 0, a, b), vehicle(x, y, c, d)) == round(
        min(math.dist(p, q) for p in first for q in second), 1
    )


def test_a_place_with_only_a_size_is_a_circle_measured_from_its_centre():
    a, b = Place("map", 0, 0, size=2), Place("map", 6, 8, size=10)

    assert (distance(a, b), gap(a, b)) == (10, 4)
