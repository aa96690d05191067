"""A pattern is checked against its type when it is written."""

import msgspec
import pytest

from ep_rules.eclipse_phase.combat.attack.action import Attack
from ep_rules.eclipse_phase.model.items import WeaponSettings
from ep_rules.patterns import like


def test_a_pattern_has_the_tag_and_only_the_fields_given():
    pattern = like(Attack, habit=like(WeaponSettings, mode="suppress"))

    assert pattern == {"type": "ep.attack", "habit": {"mode": "suppress"}}


def test_a_misspelt_field_is_an_error():
    with pytest.raises(TypeError, match="WeaponSettings has no field mod"):
        like(WeaponSettings, mod="suppress")


def test_a_misspelt_value_is_an_error():
    with pytest.raises(msgspec.ValidationError, match="supress"):
        like(WeaponSettings, mode="supress")
