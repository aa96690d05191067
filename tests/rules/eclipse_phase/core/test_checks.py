"""The d100 test, the opposed test, Moxie and exact odds."""

from fractions import Fraction
from itertools import product

import pytest

from ep_rules.dice import Die
from ep_rules.eclipse_phase.core import checks
from ep_rules.eclipse_phase.core.checks import ROLLS, judge, winner
from ep_rules.eclipse_phase.core.moxie import spend
from ep_rules.eclipse_phase.model.tables import PROFILES

TARGETS = [-40, 0, 1, 35, 55, 98, 99, 140]


@pytest.fixture
def profile(profile_name):
    return PROFILES[profile_name]


@pytest.fixture
def check(profile):
    return lambda roll, target: judge(roll, target=target, profile=profile)


def test_the_face_100_reads_00():  # EP-DICE-1
    assert [checks.reading(Die("d", 100, face)) for face in (100, 1, 99)] == [0, 1, 99]


@pytest.mark.parametrize("target", TARGETS)
def test_rolls_up_to_the_target_succeed_with_00_and_without_99(check, target):  # EP-TEST-1, 2
    passed = {roll for roll in ROLLS if check(roll, target).success}

    assert passed == ({0} | set(range(target + 1))) & set(range(99))
    assert checks.success_chance(target) == Fraction(len(passed), 100)


def test_only_doubles_are_critical(check):  # EP-TEST-4
    critical = [roll for roll in ROLLS if check(roll, 50).critical]

    assert critical == [0, 11, 22, 33, 44, 55, 66, 77, 88, 99]


def test_the_margin_of_success_follows_the_profile(check, profile_name):  # EP-TEST-5, EP-PROF-2
    margins = [check(*pair).margin for pair in [(20, 55), (0, 55), (0, -10)]]

    assert margins == ([20, 0, 0] if profile_name == "core-3" else [35, 55, 0])


def test_the_margin_of_failure_is_never_negative(check):  # EP-TEST-5
    assert [check(*pair).margin for pair in [(72, 40), (5, -20), (99, 120)]] == [32, 25, 0]


def test_a_margin_of_30_is_excellent_or_severe(check, profile_name):  # EP-TEST-6
    narrow = 29 if profile_name == "core-3" else 31

    assert [check(roll, 60).excellent for roll in (30, narrow, 90)] == [True, False, False]
    assert [check(roll, 60).severe for roll in (30, 89, 90)] == [False, False, True]


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [(5, 70, "a"), (70, 5, "b"), (45, 23, "a"), (42, 42, None), (70, 80, None), (22, 33, "b")],
)
def test_a_lone_or_higher_success_wins(check, profile, a, b, expected):  # EP-OPP-1, 2
    assert winner(check(a, 50), check(b, 50), profile) == expected


def test_a_critical_beats_a_higher_roll_in_the_core_book(check, profile, profile_name):  # EP-OPP-2
    expected = "a" if profile_name == "quickstart" else "b"

    assert winner(check(54, 60), check(44, 60), profile) == expected


def test_a_variable_test_compares_no_rolls(check):  # EP-OPP-4
    pairs = product([check(10, 50), check(90, 50)], [check(20, 50), check(80, 50)])

    assert [checks.variable_outcome(a, b) for a, b in pairs] == ["both", "a", "b", "neither"]


@pytest.mark.parametrize(("ours", "theirs"), [(65, 40), (40, 65), (-5, 120), (99, 99), (30, None)])
def test_the_chance_of_winning_matches_counting_every_pair(check, profile, ours, theirs):
    first = [check(roll, ours) for roll in ROLLS]
    second = [None if theirs is None else check(roll, theirs) for roll in ROLLS]
    wins = sum(winner(a, b, profile) == "a" for a, b in product(first, second))

    assert checks.winning_chance(ours, theirs, profile) == Fraction(wins, 10_000)


def test_a_flip_judges_the_swapped_digits_afresh(check, profile):  # EP-MOX-3
    for roll in ROLLS:
        assert spend(check(roll, 50), "flip", profile) == check(int(f"{roll:02}"[::-1]), 50)


def test_an_upgrade_makes_only_a_success_critical_and_keeps_its_margin(check, profile):  # EP-MOX-4
    upgraded = spend(check(21, 50), "upgrade", profile)

    assert (upgraded.critical, upgraded.roll, upgraded.margin) == (True, 21, check(21, 50).margin)
    assert spend(check(71, 50), "upgrade", profile) == check(71, 50)


def test_an_ignored_critical_failure_is_still_a_failure(check, profile):  # EP-MOX-5
    softened = spend(check(99, 50), "ignore_critical", profile)

    assert (softened.success, softened.critical) == (False, False)
    assert spend(check(11, 50), "ignore_critical", profile).critical
