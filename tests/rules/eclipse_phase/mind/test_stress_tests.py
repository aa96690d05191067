"""Stress tests, hardening, and recovery from stress over time: section 11 of the rules."""

import pytest

from ep_rules.eclipse_phase.core.statuses import statuses
from ep_rules.eclipse_phase.core.stress import MIND
from ep_rules.eclipse_phase.mind.stress_tests import StressTest
from ep_rules.eclipse_phase.model.character import Moxie
from ep_rules.eclipse_phase.model.conditions import Condition
from ep_rules.eclipse_phase.model.durations import DAY, HOUR, MONTH
from ep_rules.eclipse_phase.model.items import Armor
from ep_rules.eclipse_phase.model.ongoing import Ongoing
from ep_rules.eclipse_phase.model.tables import Basis
from ep_rules.eclipse_phase.recovery.pass_time import PassTime
from ep_rules.eclipse_phase.skill_tests.roll_test import RollTest
from support.rules.characters import character
from support.rules.played import Outcome, preview, refused

FAILS = {"actor0.roll": 91}
PHOBIA = {"phobia": Ongoing("disorder", "ptsd", level=4)}


def horror(amount, ego=None, faces=None, **options):
    return Outcome(
        StressTest(amount=str(amount)), ego or character(), faces=FAILS | (faces or {}), **options
    )


def test_each_of_a_group_tests_thrice_willpower_and_armour_is_no_help(profile_name):
    """EP-STR-1."""
    party = character(), character(armor=[Armor("Suit", 20, 20)]), character(wounds=1, traumas=1)
    faces = {"actor0.roll": 45, "actor1.roll": 46, "actor2.roll": 26, "actor2.stress.0": 2}
    test = Outcome(StressTest(amount="1d10"), *party, faces=faces, profile=profile_name)

    assert [test.tn(f"actor{n}.roll") for n in range(3)] == [45, 45, 25]
    assert [test.mind(f"actor{n}") for n in range(3)] == [(0, 0), (5, 0), (2, 1)]


@pytest.mark.parametrize(
    ("before", "status"), [(24, ()), (25, ("catatonic",)), (54, ("catatonic",)), (55, ("insane",))]
)
def test_stress_adds_up_to_catatonia_then_madness(before, status):
    """EP-STR-2. Five more stress is no trauma, whatever the total (EP-STR-3)."""
    after = horror(5, character(stress=before)).sheet()

    assert (statuses(after), after.traumas) == (status, 0)


@pytest.mark.parametrize(("roll", "dazed"), [(15, False), (16, True)])
def test_new_traumas_count_against_disorientation_and_the_next_roll(roll, dazed):
    """EP-STR-3 and 4."""
    test = horror(12, character(wounds=1), {"actor0.disorientation": roll})
    after = test.sheet()

    assert (after.traumas, test.tn("actor0.disorientation")) == (2, 15)
    assert ("dazed" in after.condition_kinds) == dazed
    assert Outcome(RollTest(Basis("perception")), after).tn() == 15 - 30


@pytest.mark.parametrize(
    ("traumas", "die", "lasts"),
    [
        (0, 7, [("derangement", 1, 3 * HOUR)]),
        (0, 1, []),
        (1, 10, [("derangement", 2, 5 * HOUR)]),
        (2, 2, [("derangement", 3, HOUR)]),
        (3, 2, [("disorder", 4, None)]),
    ],
)
def test_the_count_of_traumas_sets_the_derangement(traumas, die, lasts):
    """EP-STR-5."""
    after = horror(6, character(traumas=traumas), {"actor0.derangement.0": die}).sheet()

    assert [(e.kind, e.level, e.duration) for e in after.lasting.values()] == lasts


def test_each_cause_has_its_value():
    """EP-STR-6, then the lost shell of EP-SPEC-11, with every die on 7."""
    faces = FAILS | {f"actor0.stress.{n}": 7 for n in range(3)}
    taken = [
        Outcome(StressTest(cause), character(), faces=faces).mind()[0] for cause in MIND.causes
    ]

    assert taken == [3] * 8 + [7] * 6 + [9] * 3 + [10] * 2 + [12, 17, 26, 7]
    assert Outcome(StressTest("betrayal", "2"), character(), faces=faces).mind() == (2, 0)


@pytest.mark.parametrize(("pool", "left"), [(3, 2), (1, 1)])
def test_the_fifth_success_hardens_and_costs_a_point_of_the_moxie_stat(pool, left):
    """EP-STR-7."""
    ego = character(hardening={"betrayal": 3}, moxie=Moxie(pool, 3))
    fourth = Outcome(StressTest("betrayal"), ego).sheet()
    fifth = Outcome(StressTest("betrayal"), fourth).sheet()
    sixth = Outcome(StressTest("betrayal"), fifth, faces=FAILS)

    assert (fourth.moxie, fifth.moxie) == (Moxie(pool, 3), Moxie(left, 2))
    assert (sixth.dice.rolled, sixth.verdict()) == ((), "Hardened to this")
    assert Outcome(StressTest("isolation"), fifth, faces=FAILS).mind() == (2, 0)
    assert Outcome(StressTest("betrayal"), fourth, faces=FAILS).sheet().hardening == {"betrayal": 4}


@pytest.mark.parametrize(
    "ego",
    [
        character(damage=45),
        character(damage=30, conditions={"c": Condition("shocked")}),
        character(conditions={"c": Condition("asphyxiating")}),
    ],
)
def test_the_dead_and_the_unconscious_make_no_stress_test(ego):
    assert horror(9, ego).dice.rolled == ()


def test_moxie_is_offered_only_where_it_would_spare_the_stress():
    """EP-MOX-3."""
    saved = horror(9, answers={"actor0.roll": "flip"})

    assert horror(5).offers() == [("actor0.roll", "flip")]
    assert horror(5, faces={"actor0.roll": 97}).offers() == []
    assert (saved.mind(), saved.sheet().moxie.value) == ((0, 0), 0)


@pytest.mark.parametrize(
    "action",
    [StressTest("betrayal", called=True), RollTest(Basis(aptitudes=("WIL",) * 3), called=True)],
)
def test_a_called_test_waits_for_each_player_who_may_spend_moxie_first(action):
    """EP-MOX-2."""
    party = character(traumas=1), character()
    asked, half = Outcome(action, *party), Outcome(action, *party, answers={"actor0.call": "moxie"})

    assert (asked.dice.rolled, asked.resolution.effects) == ((), ())
    assert asked.offers() == [("actor0.call", "roll"), ("actor0.call", "moxie")]
    assert asked.offers("actor1") == [("actor1.call", "roll")]
    assert [part.awaited for part in half.report.parts] == [False, True]
    assert (half.tn(), half.sheet().moxie.value) == (45, 0)


def test_the_preview_gives_the_chance_and_the_worst_that_can_happen():
    assert preview(StressTest("hostile_aliens", modifier=-10), character(stress=17)) == [
        "On a failure: 4 to 13 stress",
        "36% chance of success",
        "0 to 2 traumas",
        "Perhaps: Catatonic",
    ]


def test_each_quiet_month_sheds_stress_or_else_a_trauma_and_new_stress_starts_it_again():
    """EP-STR-8."""
    nearly = Outcome(PassTime(29 * DAY), character(stress=8, traumas=2)).sheet()
    season = Outcome(PassTime(DAY + 3 * MONTH), nearly, faces={"actor0.month1": 26})

    assert (nearly.stress, Outcome(PassTime(DAY), nearly).mind()) == (8, (3, 2))
    assert (season.tn("actor0.month0"), season.mind()) == (25, (0, 1))
    assert Outcome(PassTime(DAY), horror(1, nearly).sheet()).mind() == (9, 2)
    assert Outcome(PassTime(MONTH), character(stress=60)).mind() == (60, 0)


@pytest.mark.parametrize(("months", "roll", "left"), [(2, 15, 1), (3, 15, 0), (3, 16, 1)])
def test_a_disorder_takes_three_months_and_plain_willpower(months, roll, left):
    """EP-STR-8."""
    rest = Outcome(
        PassTime(months * MONTH), character(lasting=PHOBIA), faces={"actor0.month2": roll}
    )

    assert len(rest.sheet().ongoing("disorder")) == left


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (StressTest(), "no_cause"),
        (StressTest("mondays"), "no_cause"),
        (StressTest(amount="-3"), "negative_damage"),
    ],
)
def test_a_missing_cause_or_negative_stress_is_refused_before_any_die(action, code):
    assert refused(action, character()) == code
