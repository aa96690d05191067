"""What a sheet derives: aptitudes, thresholds, skills and armour."""

import re

import pytest

from ep_rules.eclipse_phase.core.armor import effective_armor
from ep_rules.eclipse_phase.core.stats import figure
from ep_rules.eclipse_phase.model.character import Body, Skill
from ep_rules.eclipse_phase.model.conditions import Condition
from ep_rules.eclipse_phase.model.items import Armor, Gear, GearItem, Morph
from ep_rules.eclipse_phase.model.tables import SKILLS
from ep_rules.eclipse_phase.sheet.derived import CharacterSheet
from ep_rules.phrases import say
from ep_rules.report import total
from ep_rules.world_settings import WorldSettings
from support.examples.option import OWN_EXAMPLES
from support.rules.characters import character

BOOSTERS = GearItem("Boosters", aptitudes={"REF": 10})


@pytest.fixture
def figures(profile_name):
    def derive(**fields):
        derived = character(**fields).derive(WorldSettings(profile_name))
        assert all(total(each.terms) == each.value for each in derived.totals)
        return {each.key: each.value for each in (*derived.totals, *derived.skills)}

    return derive


def piece(kinetic, stacking="layer"):
    return Armor(energy=1, kinetic=kinetic, stacking=stacking)


@pytest.mark.parametrize(
    ("rule", "fields", "expected"),
    [
        ("EP-STAT-2", {"morph": Morph(bonuses={"REF": 5})}, {"REF": 20, "fray": 20}),
        ("EP-STAT-2", {"morph": Morph(bonuses={"REF": 10}, aptitude_max=20)}, {"REF": 20}),
        ("EP-STAT-2", {"morph": Morph(aptitude_max=10), "armor": [BOOSTERS]}, {"REF": 20}),
        ("EP-STAT-2", {"armor": [BOOSTERS] * 3}, {"REF": 40}),
        ("EP-STAT-2", {"skills": {"fray": Skill(40), "art": Skill(90)}}, {"fray": 55, "art": 99}),
        ("EP-STAT-4", {"morph": Morph(durability=31)}, {"wound_threshold": 7, "death_rating": 47}),
        ("EP-STAT-4", {"morph": Morph(kind="pod")}, {"death_rating": 45}),
        ("EP-STAT-4", {"morph": Morph(kind="synthmorph")}, {"death_rating": 60}),
        ("EP-STAT-5", {}, {"lucidity": 30, "trauma_threshold": 6, "insanity_rating": 60}),
        ("EP-STAT-5", {"aptitudes": {"WIL": 16}, "psi": True}, {"trauma_threshold": 6}),
        ("EP-STAT-5", {"aptitudes": {"WIL": 0}, "psi": True}, {"trauma_threshold": 1}),
        ("EP-STAT-6", {"aptitudes": {"SOM": 29}}, {"damage_bonus": 2}),
        ("EP-STAT-7", {"morph": Morph(speed_bonus=1)}, {"speed": 2}),
        ("EP-STAT-7", {"morph": Morph(kind="infomorph")}, {"speed": 3, "durability": None}),
        ("EP-STAT-7", {"morph": Morph(kind="infomorph", speed_bonus=2)}, {"speed": 4}),
        ("EP-SKILL-1", {"skills": {"pilot_air": Skill(30)}}, {"pilot_air": 45, "pilot": 15}),
        ("EP-SKILL-2", {"skills": {"language_fr": Skill(native=True)}}, {"language_fr": 85}),
        ("EP-ARM-1", {"armor": [piece(6)]}, {"energy_armor": 1, "kinetic_armor": 6}),
        ("EP-ARM-3", {"armor": [piece(6), piece(4), piece(3, "free")]}, {"kinetic_armor": 13}),
        ("EP-ARM-3", {"armor": [piece(6), piece(11, "exclusive")]}, {"kinetic_armor": 11}),
        ("EP-ARM-3", {"armor": [piece(12), piece(11, "exclusive")]}, {"kinetic_armor": 12}),
        ("EP-ARM-3", {"morph": Morph(kinetic=8), "armor": [piece(2)]}, {"kinetic_armor": 10}),
        (
            "EP-ARM-3",
            {"morph": Morph(kinetic=8), "armor": [piece(14, "shell")]},
            {"kinetic_armor": 14},
        ),
        ("EP-ARM-3", {"armor": [piece(6)], "gear": {"worn0": Gear(False)}}, {"kinetic_armor": 0}),
    ],
)
def test_each_derived_stat_follows_its_formula(figures, rule, fields, expected):
    derived = figures(**fields)

    assert {key: derived.get(key) for key in expected} == expected, rule


def test_initiative_and_its_bonuses_follow_the_profile(figures, profile_name):  # EP-STAT-3
    derived = figures(aptitudes={"REF": 16}, armor=[GearItem(initiative_steps=1)])

    assert derived["initiative"] == (8 if profile_name == "core-3" else 72)


def test_an_override_carries_into_what_depends_on_it(figures):
    derived = figures(overrides={"durability": 50, "WIL": 20, "speed": None})

    assert (derived["wound_threshold"], derived["lucidity"], derived["speed"]) == (10, 40, 1)


def test_damage_stays_with_the_body_and_stress_with_the_ego():  # EP-STAT-1
    sheet = CharacterSheet(
        aptitudes={"WIL": 10},
        stress=4,
        morph="new",
        items={"old": Morph(), "new": Morph(durability=40)},
        bodies={"old": Body(35, 5)},
        conditions={"fall": Condition("knocked_down", "old"), "fright": Condition("dazed")},
    )

    derived = sheet.derive(WorldSettings())

    assert (derived.health.value, derived.lucidity.value) == (40, 16)
    assert (derived.statuses, derived.penalties) == (("dazed",), ())


def test_the_skill_list_is_that_of_the_reference():  # EP-SKILL-1
    reference = (OWN_EXAMPLES.parent / "eclipse-phase.md").read_text("utf-8")
    listed = {}
    for aptitude, row in re.findall(r"^\| ([A-Z]{3}) \| (.+) \|$", reference, re.MULTILINE):
        for entry in row.split("; "):
            key = re.match(r"[\w ]+", entry)[0].strip().lower().replace(" ", "-")
            listed[key] = (aptitude, "*" not in entry, "[f]" in entry, "(K)" in entry)

    assert {k: (r.aptitude, r.defaults, r.fields, r.knowledge) for k, r in SKILLS.items()} == listed


@pytest.mark.parametrize(
    ("rating", "ap", "factor", "left"),
    [(8, -2, "full", 6), (8, -20, "full", 0), (8, -2, "double", 14), (7, 0, "half", 3)]
    + [(8, 2, "full", 10), (0, 2, "full", 0)],
)
def test_penetration_comes_off_the_scaled_armour(rating, ap, factor, left):  # EP-ARM-2
    assert effective_armor(figure(say("damage.armor"), rating), ap=ap, factor=factor).value == left
