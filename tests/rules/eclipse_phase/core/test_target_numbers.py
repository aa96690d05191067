"""Target numbers: bases, declared modifiers and the state that a character is in."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ep_rules.eclipse_phase.core.checks import Check
from ep_rules.eclipse_phase.core.circumstances import Circumstances, Modifier, task_seconds
from ep_rules.eclipse_phase.core.moxie import ignore_modifiers
from ep_rules.eclipse_phase.core.target_numbers import action_target
from ep_rules.eclipse_phase.model.character import Skill
from ep_rules.eclipse_phase.model.items import Armor, Morph
from ep_rules.eclipse_phase.model.tables import PROFILES, Basis
from ep_rules.phrases import Refusal
from ep_rules.report import total
from support.rules.characters import character

FRAY = Basis("fray")
ABLE = {"skills": {"fray": Skill(35, specialization="Bullets")}}  # Fray 50


def mods(*values):
    return tuple(map(Modifier, values))


@pytest.fixture
def target(profile_name):
    def work_out(sheet=None, basis=FRAY, **declared):
        sheet = sheet or character(**ABLE)
        return action_target(sheet, basis, Circumstances(**declared), PROFILES[profile_name])

    return work_out


@pytest.mark.parametrize(
    ("rule", "declared", "modifier"),
    [
        ("EP-TEST-3", {"modifiers": mods(90, -40)}, 50),
        ("EP-TEST-3", {"modifiers": mods(60), "specialization": True}, 60),
        ("EP-TEST-3", {"modifiers": mods(-40, -40)}, -60),
        ("EP-TEST-8", {"related_skill": True}, -30),
        ("EP-TEST-9", {"specialization": True}, 10),
        ("EP-TEST-10", {"assistants": 3}, 30),
        ("EP-TEST-12", {"previous_failures": 2}, -20),
        ("EP-TEST-13", {"extra_min": 2}, 20),
        ("EP-TEST-13", {"extra_min": 9, "modifiers": mods(-10)}, 50),
        ("EP-TEST-13", {"timeframe_min": 20, "extra_min": 29}, 20),
        ("EP-TEST-16", {"timeframe_min": 20, "rush": 6}, -60),
        ("EP-SKILL-2", {"passive": True}, -20),
        ("EP-RNG-1", {"range_band": "extreme"}, -30),
        ("EP-SPEC-9", {"melee_targets": 1}, 0),
    ],
)
def test_a_declared_circumstance_moves_the_target(target, rule, declared, modifier):
    assert target(**declared).value == 50 + modifier, rule


def test_the_difficulty_ladder_runs_from_plus_30_to_minus_30(target):  # EP-TEST-3
    ladder = ["effortless", "simple", "easy", "average", "difficult", "challenging", "hard"]

    assert [target(difficulty=step).modifier for step in ladder] == list(range(30, -31, -10))


def test_teamwork_stops_at_the_cap_of_the_profile(target, profile_name):  # EP-TEST-10
    cap = 60 if profile_name == "quickstart" else 30

    assert target(assistants=9, modifiers=mods(-10)).modifier == cap - 10


def test_a_complementary_skill_helps_by_its_rating(target):  # EP-TEST-11
    sheets = (character(totals={"art": rating}) for rating in (0, 1, 30, 31, 60, 61))

    assert [target(s, complementary="art").modifier for s in sheets] == [0, 10, 10, 20, 20, 30]


@pytest.mark.parametrize(
    ("names", "base"), [(["SOM"], 20), (["SOM"] * 3, 60), (["WIL", "WIL", "SOM"], 50)]
)
def test_an_aptitude_test_sums_its_aptitudes(target, names, base):  # EP-TEST-7
    assert target(character(aptitudes={"SOM": 20}), Basis(aptitudes=tuple(names))).value == base


def test_defaulting_uses_the_aptitude_with_no_penalty(target):  # EP-TEST-8
    assert target(character(aptitudes={"SAV": 18}), Basis("protocol")).value == 18


def test_halving_rounds_down_before_modifiers(target):  # EP-ATK-2
    assert target(character(totals={"fray": 45}, wounds=1), Basis("fray", halved=True)).value == 12


@pytest.mark.parametrize(
    ("sheet", "basis", "declared", "code"),
    [
        ({}, Basis("infosec"), {}, "cannot_default"),  # EP-TEST-8
        ({"simple_ai": True}, FRAY, {}, "ai_cannot_default"),
        ({}, Basis("juggling"), {}, "unknown_skill"),
        ({}, Basis(), {}, "no_basis"),
        ({}, Basis("fray", ("REF",)), {}, "no_basis"),
        ({}, FRAY, {"specialization": True}, "no_specialization"),  # EP-TEST-9
        (
            {"skills": {"fray": Skill(14, specialization="Bullets")}},
            FRAY,
            {"specialization": True},
            "specialization_too_early",
        ),
        ({}, FRAY, {"rush": 1}, "rush_needs_timeframe"),  # EP-TEST-16
        ({}, FRAY, {"rush": 1, "timeframe_min": 9, "extra_min": 1}, "rush_and_extra_time"),
    ],
)
def test_a_test_that_the_rules_forbid_is_refused(target, sheet, basis, declared, code):
    with pytest.raises(Refusal) as refusal:
        target(character(**sheet), basis, **declared)

    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("state", "modifier"),
    [
        ({"wounds": 2, "traumas": 1}, -30),  # EP-DMG-3, EP-STR-3
        ({"wounds": 7}, -60),  # EP-TEST-3
        ({"wounds": 1, "morph": Morph(wounds_ignored=2)}, 0),
        ({"wounds": 5, "morph": Morph(wounds_ignored=4)}, -20),
        ({"armor": [Armor(), Armor(), Armor()]}, -40),  # EP-ARM-3
        ({"armor": [Armor(stacking=each) for each in ("vest", "clothing", "free")]}, 0),
        ({"armor": [Armor(stacking=each) for each in ("vest", "vest", "clothing")]}, -20),
    ],
)
def test_wounds_traumas_and_layers_hamper_every_action(target, state, modifier):
    assert target(character(**state)).modifier == modifier


@pytest.mark.parametrize(
    ("state", "declared", "kept_in_core_3"),
    [
        ({}, {"modifiers": mods(-30, 10)}, 10),
        ({}, {"modifiers": mods(-10), "assistants": 5}, 30),
        ({"wounds": 2, "morph": Morph(wounds_ignored=1)}, {}, 0),
    ],
)
def test_moxie_drops_modifiers_and_creates_no_bonus(
    target, profile_name, state, declared, kept_in_core_3
):  # EP-MOX-2
    after = ignore_modifiers(target(character(**state), **declared), PROFILES[profile_name])

    assert after.modifier == (kept_in_core_3 if profile_name == "core-3" else 0)


@pytest.mark.parametrize(
    ("declared", "success", "margin", "minutes"),
    [
        ({}, True, 29, 80),
        ({}, True, 120, 10),
        ({}, False, 39, 30),
        ({}, False, 130, 100),
        ({"rush": 5}, True, 20, 40),
        ({"extra_min": 100}, True, 10, 180),
    ],
)
def test_a_margin_scales_the_time_of_a_task(declared, success, margin, minutes):  # EP-TEST-15
    check = Check(0, 0, success, False, margin)

    assert task_seconds(Circumstances(timeframe_min=100, **declared), check) == 60 * minutes


@given(st.lists(st.integers(-999, 999)), st.integers(0, 99), st.sampled_from(list(PROFILES)))
def test_the_terms_shown_add_up_to_the_target(values, assistants, name):
    declared = Circumstances(modifiers=mods(*values), assistants=assistants)
    plain = action_target(character(wounds=1), FRAY, declared, PROFILES[name])

    for each in (plain, ignore_modifiers(plain, PROFILES[name])):
        assert 15 - 60 <= total(each.terms) == each.value <= 15 + 60
