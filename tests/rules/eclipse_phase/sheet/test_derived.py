"""Deriving only what has changed gives the same figures as deriving them all again."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import asdict, replace

from ep_rules.eclipse_phase.model.character import Body, Moxie, Skill
from ep_rules.eclipse_phase.model.conditions import Condition
from ep_rules.eclipse_phase.model.items import Armor, Gear, GearItem, Morph, Weapon
from ep_rules.eclipse_phase.model.ongoing import Ongoing
from ep_rules.world_settings import WorldSettings
from support.rules.characters import character

ITEMS = {
    "body": Morph("Splicer"),
    "spare": Morph("Case", "synthmorph", 20, energy=4),
    "vest": Armor("Vest", 6, 6, "vest"),
    "gun": Weapon("Gun", capacity=12),
    "drug": GearItem("Drug", temporary=True, aptitudes={"WIL": 5}, durability=10),
    "gift": GearItem("Gift", "ego-sense", "sleight", temporary=True, skill="fray", skill_bonus=10),
}
CHANGES = [
    {"bodies": {"body": Body(31, 2)}},
    {"stress": 30},
    {"traumas": 2},
    {"moxie": Moxie(0, 5)},
    {"conditions": {"c": Condition("shocked")}},
    {"conditions": {"c": Condition("dazed", ended=True)}},
    {"gear": {"gun": Gear(spent=3, ammo="armor-piercing-ammo")}},
    {"gear": {"vest": Gear(in_use=False)}},
    {"gear": {"vest": Gear(morph="spare")}},
    {"gear": {"drug": Gear()}},
    {"lasting": {"l": Ongoing("sleight", what="ego-sense")}},
    {"morph": "spare"},
    {"psi": True},
    {"skills": {"fray": Skill(20)}},
    {"overrides": {"WIL": 5}},
]
some_changes = st.lists(st.sampled_from(CHANGES), max_size=2)


def changed(sheet, changes):
    for change in changes:
        sheet = replace(sheet, **change)
    return sheet


@settings(max_examples=120)
@given(some_changes, st.sampled_from(CHANGES))
def test_the_changes_are_the_difference_between_two_derivations(earlier, change):
    one = changed(replace(character(), items=ITEMS), earlier)
    other = replace(one, **change)

    for before, after in ((one, other), (other, one)):
        was, now = (asdict(replace(each).derive(WorldSettings())) for each in (before, after))
        differing = {name: value for name, value in now.items() if value != was[name]}
        assert after.derive_changes(before, WorldSettings()) == differing
