"""Falls and collisions: EP-DMG-7."""

import pytest

from ep_rules.eclipse_phase.combat.impact import Collide, Fall
from ep_rules.eclipse_phase.model.items import Armor
from support.rules.characters import context_of
from support.rules.fighters import Played, fighter


@pytest.mark.parametrize(
    ("action", "damage"),
    [
        (Fall(2), 5 - 1),
        (Fall(3), 10 - 1),
        (Fall(8), 15 - 1),
        (Fall(10), 17 - 1),
        (Collide(), 8 - 3),
        (Collide("run", durability=41), 20 - 3),
        (Collide("chase", speed=35), 28 - 3),
    ],
)
def test_the_damage_of_a_fall_or_a_collision_grows_with_height_or_speed(action, damage):
    """EP-DMG-7."""
    context = context_of(fighter(armor=[Armor("Vest", 9, 3)]))

    assert Played(action, context).damage("actor0") == damage
