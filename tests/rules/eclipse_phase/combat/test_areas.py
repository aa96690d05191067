"""Blasts, cones and suppression: EP-AREA and EP-FIRE-7."""

import pytest
from msgspec import convert

from ep_rules.eclipse_phase.combat.detonate import Detonate
from ep_rules.eclipse_phase.model.items import Armor, WeaponSettings
from ep_rules.phrases import Refusal
from support.rules.fighters import Played, at, battle, declare, fighter

FRAG, SMG = "frag-standard-grenade", "submachine-gun"


def throw(weapon=FRAG, *places, gear=None, faces=None, point=None, **choices):
    around = [(fighter(), place) for place in places]
    context = battle(fighter(weapon, gear=gear), around=around, point=point or at(30))
    return Played(declare(weapon, **choices), context, faces)


def toll(played, count):
    return [played.damage(f"bystander{n}") for n in range(count)]


@pytest.mark.parametrize(
    ("weapon", "ammo", "damage"),
    [
        (FRAG, None, [21, 15, 0]),
        ("frag-minigrenade", None, [16, 10, 0]),
        ("thermobaric-standard-grenade", None, [20, 20, 18]),
        ("thermobaric-minigrenade", None, [15, 15, 3]),
        ("concussion-standard-grenade", None, [3, 3, 0]),
        ("seeker-rifle-minimissile", "heap", [27, 15, 0]),
        ("disposable-launcher-standard-missile", None, [50, 44, 28]),
    ],
)
def test_a_blast_weakens_by_the_full_metre(weapon, ammo, damage):
    """EP-AREA-1, 2 and 6. One victim is at the centre, one 3.9 m aside and one 11 m up."""
    blast = throw(weapon, at(30), at(30, 3.9), at(30, 0, 11), gear={"ammo": ammo})

    assert toll(blast, 3) == damage
    assert ("bystander2" in blast.parts) == (damage[2] > 0)


def test_the_thrower_can_be_caught_too():
    assert throw(point=at(4)).damage("self") == 13


@pytest.mark.parametrize(("roll", "metres"), [(60, 6), (61, 12), (90, 12), (91, 18)])
def test_a_miss_scatters_farther_as_it_gets_worse(roll, metres):
    """EP-AREA-4. A 6 points back along the line of fire; the target number is 30."""
    blast = throw(FRAG, at(30 - metres), faces={"actor0.attack": roll, "scatter": 6})

    assert blast.damage("bystander0") == 21
    assert [mark.centre.x for mark in blast.report.marks] == [30, 30 - metres, 30 - metres]


def test_scatter_turns_clockwise_from_the_line_of_fire():
    """EP-AREA-4. Thrown south, a quarter turn clockwise is west."""
    blast = throw(point=at(0, 30), faces={"actor0.attack": 40, "scatter": 3})
    centre = blast.report.marks[-1].centre

    assert (round(centre.x, 2), round(centre.y, 2)) == (-2.85, 30.93)


def test_those_caught_dodge_only_if_the_gm_allows_it():
    faces = {"actor0.attack": 10, "bystander0.defense": 19}

    assert toll(throw(FRAG, at(30), at(31), faces=faces), 2) == [21, 19]
    assert toll(throw(FRAG, at(30), at(31), faces=faces, dodge_blast=True), 2) == [0, 19]


@pytest.mark.parametrize(
    ("reaction", "roll", "hero", "other"),
    [
        (0, 1, 21 - 2, 19),
        (1, 45, 21 + 5 - 2, 21 - 16 - 2),
        (1, 46, 21 - 2, 19),
        (2, 45, 0, 0),
        (2, 46, 21 - 2, 19),
    ],
)
def test_a_live_grenade_can_be_smothered_or_thrown_back(reaction, roll, hero, other):
    """EP-AREA-5 and 7."""
    live = throw(FRAG, at(30), trigger="timer")
    action = convert(live.parts["actor0"].follow_ups[reaction].action, Detonate)
    brave = (fighter(armor=[Armor("Vest", kinetic=6)]), at(30))
    context = battle(fighter(FRAG), brave, around=[(fighter(), at(31))], point=at(2))
    blast = Played(action, context, {"hero.smother": roll, "hero.throw_back": roll})

    assert live.damage("bystander0") == 0
    assert (blast.damage("target0"), blast.damage("bystander0")) == (hero, other)
    assert (blast.damage("self") > 0) == (hero == 0)


@pytest.mark.parametrize(
    ("metres", "damage"), [(10, [20, 0, 0, 0]), (40, [15, 15, 0, 0]), (70, [10, 10, 10, 0])]
)
def test_a_cone_widens_and_weakens_with_range(metres, damage):
    """EP-AREA-3."""
    spray = throw("shredder", *(at(metres, 2 * n) for n in range(4)), point=at(metres))

    assert toll(spray, 4) == damage


def suppressor(mode="suppress"):
    return fighter(SMG, gear={"spent": 20, "habit": WeaponSettings(mode)}, suffers=["suppressing"])


@pytest.mark.parametrize(("mode", "point"), [("suppress", at(9)), ("SA", None)])
def test_another_cone_or_another_weapon_needs_its_own_rounds(mode, point):
    """EP-FIRE-7."""
    with pytest.raises(Refusal, match="too_few_rounds"):
        Played(declare(SMG, mode="suppress"), battle(suppressor(mode), point=point))


def test_only_someone_within_a_run_can_smother_a_grenade_and_the_thrower_may():
    """EP-AREA-7."""
    smother = Detonate(FRAG, at(3), "smother")
    with pytest.raises(Refusal, match="grenade_too_far"):
        Played(smother, battle(fighter(FRAG), (fighter(), at(88)), point=at(3)))

    assert Played(smother, battle(fighter(FRAG), point=at(3))).damage("self") == 21 + 5


def test_suppression_attacks_everyone_in_the_cone_with_range_and_wounds_alone():
    """EP-FIRE-7."""
    around = [(fighter(), place) for place in (at(20, 2), at(40, -4), at(20, 4), at(45))]
    context = battle(fighter(SMG, wounds=1), around=around, point=at(40))
    fire = Played(declare(SMG, mode="suppress", cover="major", aim="quick"), context)
    later = battle(suppressor(), (fighter(), at(9)))
    entering = Played(declare(SMG, mode="suppress"), later)

    assert toll(fire, 4) == [13, 13, 0, 0]
    assert (fire.target(step=0), fire.target(step=2)) == (50, 40)
    assert (fire.added("actor0", "spent"), list(fire.entries("actor0"))) == (20, ["suppressing"])
    assert (entering.damage(), entering.added("actor0", "spent")) == (13, 0)
