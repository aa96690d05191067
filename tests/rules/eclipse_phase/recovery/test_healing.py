"""First aid, surgery, repair, vats, and what time does: EP-HEAL."""

import pytest
from msgspec.structs import replace

from ep_rules.eclipse_phase.combat.deal_damage import DealDamage
from ep_rules.eclipse_phase.core.circumstances import Circumstances
from ep_rules.eclipse_phase.core.statuses import statuses
from ep_rules.eclipse_phase.model.character import Moxie
from ep_rules.eclipse_phase.model.conditions import Condition
from ep_rules.eclipse_phase.model.durations import DAY, HOUR, MINUTE
from ep_rules.eclipse_phase.model.items import Morph
from ep_rules.eclipse_phase.recovery.pass_time import PassTime
from ep_rules.eclipse_phase.recovery.treat import Treat
from ep_rules.eclipse_phase.skill_tests.moxie_actions import RefreshMoxie
from support.rules.characters import character
from support.rules.played import Outcome, having, preview, refused

MEDIC = character(totals={"medicine_paramedic": 60, "hardware_robotics": 50})
SYNTH, FLAT = Morph("Synth", "synthmorph"), Morph("Flat")


def treat(patient, method=None, faces=None, **fields):
    return Outcome(Treat(method, **fields), MEDIC, targets=[patient], faces=faces)


def under(care, patient):
    return treat(patient, care).sheet("target0")


def wait(patient, hours, surroundings="normal", **options):
    return Outcome(PassTime(round(hours * HOUR), surroundings), patient, **options)


def struck(patient, amount):
    return Outcome(DealDamage(str(amount)), patient).sheet()


@pytest.mark.parametrize(
    ("before", "roll", "after"),
    [((17, 2), 60, (10, 1)), ((17, 2), 61, (17, 2)), ((3, 0), 1, (0, 0))],
)
@pytest.mark.parametrize("method", ["first_aid", "surgery"])
def test_a_treatment_removes_a_die_of_damage_and_one_wound(method, before, roll, after):
    """EP-HEAL-1. The patient's wounds are no penalty to the medic."""
    faces = {"actor0.roll": roll, "target0.healing.0": 7}
    done = treat(character(damage=before[0], wounds=before[1]), method, faces)

    assert (done.tn(), done.hurt("target0")) == (60, after)


def test_with_no_target_medics_treat_themselves_wounded():
    done = Outcome(Treat(), replace(MEDIC, bodies=character(damage=9, wounds=1).bodies))

    assert (done.tn(), done.hurt()) == (50, (4, 0))


def test_first_aid_works_once_for_each_injury():
    """EP-HEAL-1."""
    twice = struck(struck(character(), 11), 11)
    spent = under("first_aid", under("first_aid", twice))

    assert (spent.body.damage, spent.body.wounds) == (12, 0)
    assert refused(Treat(), MEDIC, targets=[spent]) == "already_treated"
    assert treat(spent, "surgery").hurt("target0") == (7, 0)
    assert treat(spent, anyway=True).hurt("target0") == (7, 0)
    assert treat(struck(spent, 2)).hurt("target0") == (9, 0)


def test_first_aid_comes_too_late_after_a_day_or_after_nanotechnology():
    """EP-HEAL-1."""
    patient = struck(character(), 25)
    in_time = wait(patient, 24).sheet()
    late = [wait(in_time, 1).sheet(), wait(under("nanobandage", patient), 2).sheet()]

    assert treat(in_time).hurt("target0") == (10, 3)
    assert [refused(Treat(), MEDIC, targets=[each]) for each in late] == ["already_treated"] * 2


def test_a_surgery_reports_its_time_and_moxie_can_save_it():
    """EP-HEAL-1, EP-TEST-15, EP-MOX-2 and 3."""
    action, involved = Treat("surgery", hours=5), {"targets": [character(damage=9)]}
    failed = Outcome(action, MEDIC, faces={"actor0.roll": 82}, **involved)
    saved = Outcome(
        action, MEDIC, faces={"actor0.roll": 82}, answers={"actor0.roll": "flip"}, **involved
    )
    hard = replace(action, circumstances=Circumstances("hard"), ignore_modifiers=True)

    assert (failed.facts("actor0")[-1], failed.offers()) == (
        "Wastes at least 1 h",
        [("actor0.roll", "flip")],
    )
    assert (saved.facts("actor0")[-1], saved.hurt("target0")) == ("Takes 4 h", (4, 0))
    assert (saved.sheet().moxie.value, Outcome(hard, MEDIC, **involved).tn()) == (0, 60)
    assert preview(action, MEDIC, **involved) == [
        "61% chance of success",
        "Timeframe: 5 h",
        "Heals 1d10 damage and 1 wound",
    ]


@pytest.mark.parametrize(
    ("patient", "per_die", "per_wound"),
    [
        (character(morph=FLAT, damage=10, wounds=2), 24, 168),
        (character(damage=10, wounds=2), 12, 72),
        (character(morph=Morph(kind="pod"), damage=10, wounds=2), 12, 72),
        (under("nanobandage", character(damage=10, wounds=2)), 2, 24),
        (under("spray", character(morph=SYNTH, damage=10, wounds=2)), 2, 24),
        (having("medichines", damage=10, wounds=2), 1, 12),
        (having("medichines", morph=SYNTH, damage=10, wounds=2), 1, 12),
    ],
)
@pytest.mark.parametrize(("surroundings", "slower"), [("normal", 1), ("poor", 2)])
def test_damage_then_wounds_mend_in_whole_periods(
    patient, per_die, per_wound, surroundings, slower
):
    """EP-HEAL-2."""
    ends = [slower * hours for hours in (per_die, 2 * per_die + per_wound)]
    states = [wait(patient, end - short, surroundings).hurt() for end in ends for short in (0.1, 0)]

    assert states == [(10, 2), (5, 2), (0, 2), (0, 1)]


def test_harsh_conditions_triple_the_wait_and_leave_the_wounds():
    """EP-HEAL-2."""
    patient = character(damage=10, wounds=2)

    assert [wait(patient, n, "harsh").hurt() for n in (35, 36, 999)] == [(10, 2), (5, 2), (0, 2)]


def test_a_flat_five_replaces_the_dice():
    """EP-HEAL-2."""
    rest = Outcome(PassTime(DAY, flat=True), character(damage=20))

    assert (rest.dice.rolled, rest.hurt()) == ((), (10, 0))
    assert wait(character(damage=20), 24, faces={"actor0.healing.1": 9}).hurt() == (6, 0)


def test_short_rests_heal_as_much_as_one_long_one():
    patient = whole = character(damage=13, wounds=2)
    for _ in range(16):
        patient = wait(patient, 7).sheet()

    assert (patient.body.damage, patient.body.wounds) == wait(whole, 16 * 7).hurt() == (0, 1)


@pytest.mark.parametrize(
    ("care", "damage", "wounds", "hours"),
    [
        ("vat", 9, 0, 1),
        ("vat", 20, 3, 6),
        ("vat", 25, 4, 48),
        ("vat_limb", 9, 1, 12),
        ("vat", 45, 5, 5 * 24),
        ("vat_remains", 70, 5, 15 * 24),
    ],
)
def test_a_vat_mends_everything_at_the_end_of_the_stay(care, damage, wounds, hours):
    """EP-HEAL-3."""
    nearly = wait(under(care, character(damage=damage, wounds=wounds)), hours - 0.5)
    whole = wait(nearly.sheet(), 0.5)

    assert (nearly.hurt(), whole.hurt()) == ((damage, wounds), (0, 0))
    assert (whole.sheet().body.care, statuses(whole.sheet())) == ("own", ())


@pytest.mark.parametrize(("tool", "target"), [("none", 30), ("utilitool", 50), ("spray", 60)])
def test_a_machine_needs_repair(tool, target):
    """EP-HEAL-4: 4 h for the damage and 16 h for the wounds."""
    machine = character(morph=SYNTH, damage=20, wounds=2)
    done = treat(machine, tool=tool)

    assert wait(machine, 999).hurt() == (20, 2)
    assert (done.tn(), done.hurt("target0")) == (target, (0, 0))
    assert done.facts("actor0")[-1] == "Takes 2 working days 4 h"


def test_the_untreated_bleed_to_death_and_the_treated_mend():
    """EP-DMG-6."""
    dying = character(damage=40, wounds=3)
    stanched = under("first_aid", dying)

    assert statuses(wait(dying, 1).sheet()) == ("dead",)
    assert "Dead" in preview(PassTime(HOUR), dying)
    assert statuses(wait(stanched, 1).sheet()) == ("treated", "incapacitated")
    assert statuses(wait(stanched, 24).sheet()) == ()


def test_time_ends_timed_effects_and_skips_those_who_burn_or_choke():
    entries = {kind: Condition(kind) for kind in ("shocked", "dazed", "unconscious")}
    burning = character(damage=5, conditions={"fire": Condition("burning")})
    passed = [Outcome(PassTime(n), character(conditions=entries)).sheet() for n in (MINUTE, HOUR)]

    assert [sheet.condition_kinds for sheet in passed] == [{"shocked", "unconscious"}, set()]
    assert (wait(burning, 24).verdict(), wait(burning, 24).resolution.effects) == ("Left out", ())


def test_the_preview_of_passing_time_ranges_from_the_worst_dice_to_the_best():
    told = preview(PassTime(DAY), character(damage=14, wounds=1))

    assert told[-1] == "Will have 0 to 12 damage and 1 wound"


def test_moxie_is_brought_back_to_the_stat_for_everyone():
    """EP-MOX-1, EP-SLV-3."""
    fresh = Outcome(RefreshMoxie(), *(character(moxie=Moxie(n, 3)) for n in (0, 3, 4)))

    assert [fresh.sheet(f"actor{n}").moxie.value for n in range(3)] == [3, 3, 3]
    assert list(fresh.parts) == ["actor0", "actor2"]
    assert refused(RefreshMoxie(), character()) == "moxie_full"


@pytest.mark.parametrize(
    ("method", "patient", "code"),
    [
        (None, character(), "unhurt"),
        (None, character(damage=45), "heal_the_dead"),
        ("nanobandage", character(damage=45), "heal_the_dead"),
        (None, character(morph=SYNTH, damage=60), "beyond_repair"),
        (None, character(morph=Morph(kind="infomorph")), "no_body"),
        ("repair", character(damage=5), "flesh_to_mend"),
        ("spray", character(damage=5), "flesh_to_mend"),
        ("first_aid", character(morph=SYNTH, damage=5), "machine_to_mend"),
        ("vat", character(morph=SYNTH, damage=5), "machine_to_mend"),
        ("spray", character(morph=SYNTH, damage=25, wounds=4), "beyond_spray"),
    ],
)
def test_an_impossible_treatment_is_refused_before_any_die(method, patient, code):
    assert refused(Treat(method), MEDIC, targets=[patient]) == code


def test_the_helpless_cannot_treat_themselves_but_can_be_put_in_a_vat():
    fallen = character(damage=30)

    assert refused(Treat(), fallen) == "cannot_act"
    assert Outcome(Treat("vat"), fallen).sheet().body.care == "vat"
