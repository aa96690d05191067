"""Therapy and psychosurgery: EP-STR-8 and 9."""

import pytest
from msgspec.structs import replace

from ep_rules.eclipse_phase.mind.psychosurgery import Psychosurgery, Therapy
from ep_rules.eclipse_phase.model.character import Skill
from ep_rules.eclipse_phase.model.durations import WEEK
from ep_rules.eclipse_phase.model.ongoing import Ongoing
from support.rules.characters import character
from support.rules.played import Outcome, preview, refused

FAILS = {"actor0.roll": 91}
PHOBIA = {"phobia": Ongoing("disorder", "ptsd", level=4)}
DOCTOR = character(
    skills={"medicine_psy": Skill(field="Psychiatry", override=60)},
    totals={"psychosurgery": 60, "medicine_surgery": 90},
)


@pytest.mark.parametrize(
    ("patient", "points", "target", "time", "left"),
    [
        ({"stress": 5, "traumas": 1}, 0, 60, "5 h", (0, 1, 0)),
        ({"stress": 5, "traumas": 1}, 2, 60, "2 h", (3, 1, 0)),
        ({"traumas": 2, "lasting": PHOBIA}, 0, 50, "1 working day", (0, 1, 1)),
        ({"lasting": PHOBIA}, 0, 50, "5 working days", (0, 0, 0)),
    ],
)
def test_therapy_treats_stress_then_traumas_then_disorders(patient, points, target, time, left):
    """EP-STR-8."""
    action, ego = Therapy(points=points), character(**patient)
    done = Outcome(action, DOCTOR, targets=[ego])
    after = done.sheet("target0")

    assert (done.tn(), f"Takes {time}" in done.facts("actor0")) == (target, True), done.facts(
        "actor0"
    )
    assert (after.stress, after.traumas, len(after.ongoing("disorder"))) == left
    assert Outcome(action, DOCTOR, targets=[ego], faces=FAILS).sheet("target0") == ego


def test_psychosurgery_can_prepare_one_successful_therapy():
    """EP-STR-8."""
    surgery = Outcome(
        Psychosurgery(therapeutic=True),
        DOCTOR,
        targets=[character(stress=4)],
        faces={"target0.roll": 90},
    )
    first = Outcome(Therapy(points=1), DOCTOR, targets=[surgery.sheet("target0")])

    assert (first.tn(), Outcome(Therapy(), DOCTOR, targets=[first.sheet("target0")]).tn()) == (
        90,
        60,
    )


@pytest.mark.parametrize(
    ("profile", "surgeon", "subject", "lasts", "toll"),
    [
        ("core-3", 29, 90, [None], (5, 0)),
        ("core-3", 29, 28, [2 * WEEK], (5, 0)),
        ("core-2", 29, 28, [3 * WEEK], (2, 0)),
        ("core-2", 54, 28, [], (5, 0)),
        ("core-3", 28, 29, [], (5, 0)),
        ("core-3", 22, 29, [2 * WEEK], (0, 0)),
        ("quickstart", 22, 29, [], (0, 0)),
        ("core-3", 89, 90, [], (5, 0)),
        ("core-3", 90, 90, [], (10, 1)),
        ("core-3", 77, 90, [], (5, 1)),
        ("core-3", 99, 90, [], (10, 2)),
    ],
)
def test_the_surgeons_roll_sets_how_long_psychosurgery_lasts_and_its_stress(
    profile, surgeon, subject, lasts, toll
):
    """EP-STR-9."""
    faces = {"actor0.roll": surgeon, "target0.roll": subject}
    done = Outcome(
        Psychosurgery("Edit", "1d10"), DOCTOR, targets=[character()], faces=faces, profile=profile
    )

    assert [e.duration for e in done.sheet("target0").ongoing("psychosurgery").values()] == lasts
    assert (done.tn("target0.roll"), done.mind("target0")) == (45, toll)


def test_both_sides_of_a_psychosurgery_are_offered_moxie_and_only_full_odds_tell_the_chance():
    action, involved = Psychosurgery(amount="1d10"), {"targets": [character()]}
    done = Outcome(action, DOCTOR, faces={"actor0.roll": 24, "target0.roll": 14}, **involved)

    assert ("actor0.roll", "flip") in done.offers()
    assert ("target0.roll", "flip") in done.offers("target0")
    assert preview(action, DOCTOR, **involved) == ["61% chance of success", "1 to 10 stress"]
    assert len(preview(action, DOCTOR, odds="full", **involved)) == 3


@pytest.mark.parametrize(
    ("action", "actor", "targets", "code"),
    [
        (Therapy(), DOCTOR, [character()], "sound_mind"),
        (Therapy(), DOCTOR, [character(stress=60)], "mind_lost"),
        (Therapy(), DOCTOR, [character(stress=6, damage=45)], "therapy_for_the_dead"),
        (Therapy(), replace(DOCTOR, stress=30), [character(stress=6)], "cannot_act"),
        (Therapy(), DOCTOR, [character(stress=6)] * 2, "one_target"),
        (Psychosurgery(), DOCTOR, [], "one_target"),
        (Psychosurgery(), DOCTOR, [character(stress=60)], "mind_lost"),
    ],
)
def test_an_impossible_treatment_is_refused_before_any_die(action, actor, targets, code):
    assert refused(action, actor, targets=targets) == code
