"""Attacks on one target or several: sections 6 to 8 of the rules."""

import pytest
from msgspec import convert
from msgspec.structs import replace

from ep_rules.eclipse_phase.combat.attack.action import Attack
from ep_rules.eclipse_phase.combat.attack.declaration import FirstShot
from ep_rules.eclipse_phase.combat.escape import Escape
from ep_rules.eclipse_phase.combat.unrolled_actions import Reload
from ep_rules.eclipse_phase.model.items import Armor, Morph, WeaponSettings
from ep_rules.world_settings import WorldSettings
from support.rules.fighters import Played, at, battle, declare, fighter, refusal

PISTOL, SMG, SWORD = "medium-pistol", "submachine-gun", "monofilament-sword"
VEST = [Armor("Vest", 6, 8)]
EXCELLENT = {"actor0.attack": 35}
CRITICAL = {"actor0.attack": 22}


def shoot(weapon=PISTOL, *, by=None, foe=None, metres=5, faces=None, profile="core-3", **choices):
    context = battle(by or fighter(weapon), (foe or fighter(), at(metres)), profile=profile)
    return Played(declare(weapon, **choices), context, faces)


def strike(weapon="knife", *, foe=None, **options):
    by = options.pop("by", fighter(weapon, totals={"blades": 60, "clubs": 60}))
    return shoot(weapon, by=by, foe=foe, metres=1, **options)


@pytest.mark.parametrize(
    ("choices", "change"),
    [
        ({"cover": "major"}, -30),
        ({"cover": "hidden"}, -60),
        ({"size": "barn"}, 30),
        ({"visibility": "located"}, -30),
        ({"aim": "quick"}, 10),
        ({"aim": "complex"}, 30),
        ({"called": "spot"}, -10),
        ({"superior": True}, 20),
        ({"in_cover": True, "running": True}, -30),
        ({"engaged": True}, -30),
        ({"indirect": True, "painted": True}, -30),
        ({"off_hand": True}, -20),
        ({"one_hand": True}, 0),
        ({"other_guns": 2, "off_hand": True}, -40),
        ({"remote": True}, -10),
        ({"maneuver": "touch"}, 0),
        ({"waived": ("modifier.smartlink",)}, -10),
    ],
)
def test_each_choice_moves_the_target_number(choices, change):
    """EP-MOD-1 to 4, EP-SPEC-1, 8 and 11."""
    assert shoot(**choices).target() == 70 + change


def test_gear_and_traits_waive_penalties():
    """EP-MOD-1 and 3, EP-SPEC-8."""
    deft = fighter(PISTOL, ambidextrous=True)
    seeker = "seeker-pistol-micromissile"

    assert shoot(by=deft, off_hand=True).target() == shoot(by=deft, other_guns=1).target() == 70
    assert shoot("automatic-rifle", one_hand=True).target() == 50
    assert shoot(seeker, metres=30, indirect=True, painted=True).target() == 70


def test_a_blind_shot_is_against_the_moxie_stat_alone():
    """EP-MOD-4."""
    assert shoot(visibility="blind", aim="complex").target() == 1


@pytest.mark.parametrize(("metres", "target"), [(9.9, 70), (10, 60)])
def test_a_prone_target_is_harder_to_hit_from_ten_metres(metres, target):
    """EP-MOD-1."""
    assert shoot(foe=fighter(suffers=["knocked_down"]), metres=metres).target() == target


@pytest.mark.parametrize(
    ("metres", "target"), [(2, 80), (2.1, 70), (10, 70), (30, 60), (30.1, 50), (70, 40)]
)
def test_the_last_metre_of_a_band_belongs_to_it(metres, target):
    """EP-RNG-1."""
    assert shoot(metres=metres).target() == target


def test_gravity_vacuum_and_strength_change_the_range():
    """EP-RNG-1 and 2."""
    assert shoot(metres=140, gravity=0.5).target() == shoot(metres=9000, gravity=0).target() == 40
    assert shoot("hand-laser", metres=30, gravity=2).target() == 60
    assert shoot("hand-laser", metres=9000, vacuum=True).target() == 30
    assert [shoot("knife", thrown=True, metres=m).target() for m in (3, 7.5, 30)] == [60, 50, 30]


@pytest.mark.parametrize(
    ("weapon", "places", "choices", "code"),
    [
        (PISTOL, [70.1], {}, "out_of_range"),
        ("seeker-pistol-micromissile", [4], {}, "too_close"),
        ("knife", [4], {}, "out_of_reach"),
        ("sniper-rifle", [5], {"mode": "BF"}, "no_such_mode"),
        (PISTOL, [5], {"mode": "suppress"}, "too_few_rounds"),
        (PISTOL, [5, 6], {}, "too_many_targets"),
        (PISTOL, [5, 6, 7], {"mode": "BF"}, "too_many_targets"),
        (PISTOL, [5, 7.1], {"mode": "BF"}, "targets_apart"),
    ],
)
def test_an_impossible_attack_is_refused_before_any_die(weapon, places, choices, code):
    context = battle(fighter(weapon), *((fighter(), at(x)) for x in places))

    assert refusal(declare(weapon, **choices), context).code == code


@pytest.mark.parametrize(
    ("profile", "mode", "benefit", "target", "damage", "rounds"),
    [
        ("quickstart", "BF", "hit", 70, 24 + 5, 3),
        ("quickstart", "FA", "damage", 70, 27 + 5, 10),
        ("core-2", "BF", "hit", 70, 17 + 5, 3),
        ("core-2", "SA", "damage", 70, 12 + 5, 1),
        ("core-3", "BF", "damage", 70, 17, 3),
        ("core-3", "BF", "hit", 80, 12, 3),
        ("core-3", "FA", "damage", 70, 27, 10),
        ("core-3", "FA", "hit", 100, 12, 10),
    ],
)
def test_concentrated_fire_follows_the_profile(profile, mode, benefit, target, damage, rounds):
    """EP-FIRE-1 to 4. A 24 against 70 is excellent only where the margin is the difference."""
    shot = shoot(profile=profile, mode=mode, benefit=benefit)

    assert (shot.target(), shot.damage(), shot.added("actor0", "spent")) == (target, damage, rounds)


def test_a_short_burst_is_fired_only_in_the_quickstart_and_is_not_doubled():
    """EP-FIRE-5."""
    low = fighter(PISTOL, gear={"spent": 10, "ammo": "zap-ammo"})
    shot = shoot(by=fighter(PISTOL, gear={"spent": 10}), profile="quickstart", mode="BF")
    (remedy,) = refusal(declare(PISTOL, mode="BF"), battle(low, profile="core-2")).remedies

    assert (shot.damage(), shot.added("actor0", "spent")) == (12 + 5, 2)
    assert convert(remedy.action, Reload) == Reload(PISTOL, "zap-ammo")


def test_spread_fire_is_one_roll_with_a_defence_and_damage_each():
    """EP-FIRE-4."""
    context = battle(fighter(SMG), *((fighter(), at(x)) for x in (5, 9, 7)))
    faces = {"actor0.attack": 13, "target1.defense": 14, "target2.damage.0": 1}
    spread = Played(declare(SMG, mode="FA"), context, faces)

    assert [spread.damage(f"target{n}") for n in range(3)] == [13, 0, 9]


@pytest.mark.parametrize(
    ("weapon", "first", "target"),
    [
        (PISTOL, FirstShot(("other",)), 50),
        (PISTOL, FirstShot(("target0",), missed=True), 70),
        ("hand-laser", FirstShot(("target0",), missed=True), 70),
        ("laser-pulser", FirstShot(("target0",), missed=True), 60),
    ],
)
def test_the_second_shot_remembers_the_first_and_offers_no_third(weapon, first, target):
    """EP-FIRE-6 and 8."""
    second = shoot(weapon, after=first)

    assert (second.target(), second.parts["actor0"].follow_ups) == (target, ())


@pytest.mark.parametrize(("mode", "again"), [("SS", 0), ("SA", 1), ("BF", 1), ("FA", 0)])
def test_semi_auto_and_bursts_give_a_second_attack(mode, again):
    """EP-FIRE-1 to 4."""
    weapon = "torch" if mode == "SS" else SMG

    assert len(shoot(weapon, mode=mode).parts["actor0"].follow_ups) == again


def test_a_held_beam_trades_the_second_shot_for_damage_only_if_it_hits():
    """EP-FIRE-8."""
    hit = shoot("hand-laser", hold_beam=True, faces={"target0.damage.0": 6})
    miss = shoot("hand-laser", hold_beam=True, faces={"actor0.attack": 90})
    (again,) = miss.parts["actor0"].follow_ups

    assert (hit.damage(), hit.parts["actor0"].follow_ups) == (17, ())
    assert convert(again.action, Attack).after == FirstShot(("target0",), missed=True)


@pytest.mark.parametrize(
    ("ammo", "smart", "damage"),
    [
        (None, None, 12 - 6),
        ("armor-piercing-ammo", None, 10 - 1),
        ("hollow-point-ammo", None, 17 - 8),
        ("reactive-ammo", "homing-ammo", 14 - 4),
        (None, "biter-ammo", 17 - 6),
        ("plastic-ammo", None, 0),
        ("splash-ammo", None, 0),
    ],
)
def test_ammunition_changes_the_dv_and_the_ap(ammo, smart, damage):
    """EP-FIRE-9, EP-ARM-2."""
    by = fighter(PISTOL, gear={"ammo": ammo, "smart_ammo": smart})

    assert shoot(by=by, foe=fighter(armor=VEST)).damage() == damage


def test_smart_ammunition_helps_to_hit():
    """EP-FIRE-9, EP-MOD-3."""

    def loaded_with(smart, **options):
        return shoot(by=fighter(PISTOL, gear={"smart_ammo": smart}), **options)

    near_miss = {"actor0.attack": 80, "target0.burst_metres": 1, "target0.burst.0": 9}

    assert loaded_with("accushot-ammo", metres=70).target() == 70
    assert loaded_with("homing-ammo").target() == 80
    assert [loaded_with("laser-guided-ammo", painted=p).target() for p in (0, 1)] == [70, 80]
    assert "zeroed" in loaded_with("zero-ammo").entries()
    assert shoot(foe=fighter(suffers=["zeroed"])).target() == 80
    assert loaded_with("proximity-ammo", faces=near_miss).damage() == 7
    assert loaded_with("proximity-ammo", faces=near_miss | {"actor0.attack": 81}).damage() == 0


@pytest.mark.parametrize(
    ("weapon", "load", "code"),
    [
        ("medium-pistol-railgun", {"ammo": "zap-ammo"}, "wrong_ammunition"),
        (PISTOL, {"ammo": "homing-ammo"}, "wrong_ammunition"),
        (PISTOL, {"ammo": "zap-ammo", "smart_ammo": "biter-ammo"}, "ammunition_goes_alone"),
        (PISTOL, {}, "already_loaded"),
    ],
)
def test_a_load_that_does_not_fit_is_refused(weapon, load, code):
    """EP-FIRE-9."""
    assert refusal(Reload(weapon, **load), battle(fighter(weapon))).code == code


@pytest.mark.parametrize(("roll", "damage"), [(29, 6), (30, 11), (59, 11), (60, 16), (22, 12)])
def test_a_wide_margin_adds_damage_and_a_critical_ignores_armour(roll, damage):
    """EP-ATK-5 and 6."""
    assert shoot(foe=fighter(armor=VEST), faces={"actor0.attack": roll}).damage() == damage


def test_a_called_shot_needs_a_margin_of_thirty():
    """EP-SPEC-1."""
    foe = fighter(armor=VEST)
    disarmed = shoot(called="disarm", faces=EXCELLENT | {"target0.disarm": 6})

    assert shoot(foe=foe, called="armor").damage() == 6
    assert shoot(foe=foe, called="armor", faces=EXCELLENT).damage() == 17
    assert disarmed.damage() == 9
    assert "Drops the weapon" in disarmed.facts("target0")


def test_barriers_vehicles_and_structures_reduce_the_damage():
    """EP-SPEC-10."""
    assert shoot(barrier=3, vehicle=1).damage() == 12 - (7 - 2)
    assert shoot(structure=True, faces={"target0.damage.0": 7}).damage() == 4


def test_the_best_defence_is_rolled():
    """EP-ATK-2 and 3, EP-MOD-1, EP-SPEC-7."""
    runner = fighter(totals={"freerunning": 71}, suffers=["full_defense"], wounds=1)
    unarmed = fighter(totals={"blades": 70})
    fencer = fighter(SWORD, totals={"blades": 70}, gear={"habit": WeaponSettings(extra_weapons=1)})

    assert shoot(foe=runner).target("target0") == 35 + 30 - 10
    assert shoot(foe=fencer).target("target0") == 20
    assert strike(foe=unarmed).target("target0") == 40
    assert strike(foe=fencer).target("target0") == 70 + 10 + 10
    assert (strike(SWORD).target(), strike(SWORD, foe=fencer).target()) == (70, 60)


@pytest.mark.parametrize("state", ["surprised", "unconscious", "held", "shocked"])
def test_a_surprised_or_helpless_target_does_not_roll(state):
    """EP-ATK-2."""
    faces = {"actor0.attack": 5, "target0.defense": 19}

    assert shoot(foe=fighter(suffers=[state]), faces=faces).damage() == 12
    assert shoot(faces=faces).damage() == 0


def test_a_target_who_is_asked_how_to_defend_is_unharmed_until_they_answer():
    def ask(answer=None, roll=5):
        answers = {"target0.guard": answer}
        context = battle(fighter(PISTOL), (fighter(wounds=1), None), defence="ask", answers=answers)
        return Played(declare(PISTOL), context, {"actor0.attack": roll, "target0.defense": 19})

    asked = ask().parts["target0"]

    assert (asked.awaited, asked.roll) == (True, None)
    assert [offer.choice for offer in asked.offers] == ["fray", "moxie_fray", "none"]
    assert [ask(choice).damage() for choice in (None, "fray", "moxie_fray", "none")] == [
        0,
        12,
        0,
        12,
    ]
    assert ask("moxie_fray").added("target0", "value") == -1
    assert not ask(roll=90).parts["target0"].awaited


def test_each_melee_manoeuvre_has_its_own_modifier_damage_and_condition():
    """EP-SPEC-2 to 5 and 7. A knife does 5 + 2, and 1 for SOM."""
    charge, touch = strike(maneuver="charge"), strike(maneuver="touch")
    trip = strike(maneuver="trip", faces=EXCELLENT)

    assert (charge.target(), charge.damage()) == (50, 13)
    assert (touch.target(), touch.damage()) == (80, 0)
    assert strike(maneuver="meet_charge").target() == 80
    assert (trip.damage(), list(trip.entries())) == (0, ["knocked_down"])
    assert "Pushed 3 m" in trip.facts("target0")
    assert strike(maneuver="trip").entries() == strike(maneuver="subdue").entries() == {}
    assert list(strike(maneuver="subdue", faces=EXCELLENT).entries()) == ["held"]
    hurting = ("shove", "subdue", "subdue_hard")
    assert [strike(maneuver=m, faces=CRITICAL).damage() for m in hurting] == [8, 0, 8]
    assert strike(extra_weapons=2, off_hand=True).damage() == 18
    assert (
        strike("unarmed", by=fighter(totals={"unarmed-combat": 60}), extra_weapons=2).damage() == 6
    )


def test_several_melee_targets_take_a_roll_each_and_no_extra_dice():
    """EP-SPEC-7 and 9."""
    context = battle(
        fighter("knife", totals={"blades": 60}), (fighter(), at(1)), (fighter(), at(1, 1))
    )
    sweep = Played(declare("knife", extra_weapons=1), context, {"target1.attack": 41})

    assert (sweep.target(), sweep.damage("target0"), sweep.damage("target1")) == (40, 8, 0)


@pytest.mark.parametrize(("roll", "free"), [(15, True), (16, False)])
def test_a_held_character_can_only_try_to_escape(roll, free):
    """EP-SPEC-4."""
    context = battle(fighter(PISTOL, suffers=["held"]), (fighter(), at(1)))
    attempt = Played(Escape(), context, {"actor0.roll": roll, "target0.roll": 90})

    assert refusal(declare(PISTOL), context).code == "held"
    assert [e.path for e in attempt.resolution.effects] == [("conditions", "c0", "ended")] * free


def test_shock_is_tested_before_the_damage_and_spares_machines():
    """EP-SPEC-6."""
    foe = fighter(damage=10, armor=[Armor("Vest", energy=6)])
    resisted = strike("shock-baton", foe=foe, faces={"target0.shock": 26, "target0.damage.0": 6})
    failed = strike("shock-baton", foe=foe, faces={"target0.shock": 78})

    assert (resisted.damage(), list(resisted.entries())) == (5, ["jolted"])
    assert (failed.damage(), failed.entries()["shocked"]["duration"]) == (8, 5 + 60)
    assert "knocked_down" in failed.entries()
    assert strike("shock-baton", foe=fighter(morph=Morph(kind="synthmorph"))).entries() == {}


def test_the_errata_replace_only_figures_that_nobody_has_typed_over():
    """EP-PROF-1."""
    sheet = fighter("plasma-rifle", "battlesuit")
    edited = replace(sheet, items={"gun": replace(sheet.items["plasma-rifle"], dv="4d10")})
    old, new = (sheet.under(WorldSettings(profile)).items for profile in ("core-2", "core-3"))

    assert (old["plasma-rifle"].dv, old["battlesuit"].kinetic) == ("3d10+12", 18)
    assert (new["plasma-rifle"].dv, new["battlesuit"].kinetic) == ("3d10+20", 21)
    assert edited.under(WorldSettings("core-3")).items["gun"].dv == "4d10"
