"""Implants, traits and drugs change the totals while they are switched on."""

import pytest
from msgspec.structs import replace

from ep_rules.eclipse_phase.model.items import Gear, GearItem, Morph
from ep_rules.world_settings import WorldSettings
from support.rules.characters import character


def figures(sheet):
    derived = sheet.derive(WorldSettings("core-3"))
    penalty = sum(term.value for term in derived.penalties)
    return {each.key: each.value for each in (*derived.totals, *derived.skills)} | {"all": penalty}


@pytest.mark.parametrize(
    ("modifiers", "key", "off", "on"),
    [
        ({"aptitudes": {"REF": 10}}, "fray", 15, 25),
        ({"skill": "perception", "skill_bonus": 20}, "perception", 15, 35),
        ({"speed": 1}, "speed", 1, 2),
        ({"durability": 10}, "wound_threshold", 6, 8),
        ({"kinetic": 3}, "kinetic_armor", 0, 3),
        ({"wounds_ignored": 1}, "all", -20, -10),
    ],
)
def test_a_modifier_counts_until_it_is_switched_off(modifiers, key, off, on):
    sheet = character(armor=[GearItem("Thing", **modifiers)], wounds=2)

    assert figures(sheet)[key] == on
    assert figures(replace(sheet, gear={"worn0": Gear(in_use=False)}))[key] == off


def test_a_drug_does_nothing_until_it_is_taken():
    sheet = character(armor=[GearItem("Kick", temporary=True, speed=1)])

    assert figures(sheet)["speed"] == 1
    assert figures(replace(sheet, gear={"worn0": Gear()}))["speed"] == 2


def test_an_implant_stays_with_its_morph():
    sheet = character(armor=[GearItem("Boosters", morph="body", speed=1), Morph("Spare")])

    assert figures(sheet)["speed"] == 2
    assert figures(replace(sheet, morph="worn1"))["speed"] == 1
