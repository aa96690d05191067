"""Damage and stress dealt from the map, or typed in a bar."""

import pytest

from ep_rules.eclipse_phase.combat.deal_damage import DealDamage
from ep_rules.eclipse_phase.combat.token_bar import TypeInBar
from ep_rules.eclipse_phase.core.statuses import statuses
from ep_rules.eclipse_phase.model.character import Moxie
from ep_rules.eclipse_phase.model.items import Armor, Morph
from ep_rules.effects import Enter
from ep_rules.phrases import Refusal, say
from support.rules.characters import character, context_of, loaded
from support.rules.effects import moved

VEST = Armor("Vest", energy=3, kinetic=8)


@pytest.fixture
def suffer(profile_name):
    """The counters that move and the conditions that begin, by name, and the dice rolled."""

    def resolve(action, sheet=None, answers=None, **faces):
        dice = loaded({f"actor0.{name}": face for name, face in faces.items()})
        context = context_of(sheet or character(), profile=profile_name, answers=answers)
        effects = action.resolve(context, dice).effects
        changes = moved(context.actors[0].sheet, effects)
        changes |= {effect.name: 1 for effect in effects if isinstance(effect, Enter)}
        # Any damage is one more injury for first aid to treat.
        assert changes.pop("injuries", 0) == (changes.get("damage", 0) > 0)
        return changes, [die.name.removeprefix("actor0.") for die in dice.rolled]

    return resolve


@pytest.mark.parametrize(
    ("action", "taken"),
    [
        (DealDamage("12"), {"damage": 4}),  # EP-ARM-1
        (DealDamage("7", "energy"), {"damage": 4}),
        (DealDamage("4", "direct"), {"damage": 4}),
        (DealDamage("4", ap=-20), {"damage": 4}),  # EP-ARM-2
        (DealDamage("5"), {}),
        (DealDamage("2d10+2"), {"damage": 4}),
        (DealDamage("1d10-9", "direct"), {}),  # EP-ATK-7
        (DealDamage("8", "direct", blast_distance_m=2.9), {"damage": 4}),  # EP-AREA-1
        (DealDamage("4", "stress"), {"stress": 4}),  # EP-STR-1
    ],
)
def test_damage_meets_the_armour_of_its_kind(suffer, action, taken):
    assert suffer(action, character(armor=[VEST]))[0] == taken


@pytest.mark.parametrize(
    ("amount", "wounds", "tests"),
    [(5, None, []), (6, 1, ["knockdown"]), (11, 1, ["knockdown"])]
    + [(12, 2, ["knockdown", "unconsciousness"]), (18, 3, ["knockdown", "unconsciousness"])],
)
def test_each_hit_alone_wounds_and_forces_tests(suffer, amount, wounds, tests):  # EP-DMG-2, 4, 5
    changes, rolled = suffer(DealDamage(str(amount)), character(damage=5))

    assert (changes.get("wounds"), rolled) == (wounds, tests)


def test_resisting_counts_new_and_old_wounds_but_not_layers(suffer):  # EP-DMG-4, 5
    sheet = character(wounds=1, armor=[Armor(), Armor()])

    assert suffer(DealDamage("12"), sheet, knockdown=15, unconsciousness=16)[0] == {
        "damage": 12,
        "wounds": 2,
        "unconscious": 1,
    }
    assert "knocked_down" in suffer(DealDamage("12"), sheet, knockdown=16)[0]


def test_a_bot_tests_its_best_pilot_or_crashes_outright(suffer):  # EP-DMG-4, 5
    bot = character(morph=Morph(kind="bot"), totals={"pilot_air": 60}, simple_ai=True)

    assert suffer(DealDamage("6"), bot, crash=50) == ({"damage": 6, "wounds": 1}, ["crash"])
    assert "crashed" in suffer(DealDamage("6"), bot, crash=51)[0]
    assert suffer(DealDamage("12"), bot) == ({"damage": 12, "wounds": 2, "crashed": 1}, [])


def test_traumas_come_from_one_event_and_force_one_test(suffer):  # EP-STR-3, 4
    sheet, shock = character(stress=5, wounds=1), DealDamage("12", "stress")

    assert suffer(DealDamage("5", "stress"), sheet) == ({"stress": 5}, [])
    assert suffer(shock, sheet, disorientation=15) == (
        {"stress": 12, "traumas": 2, "derangement": 1},
        ["disorientation", "derangement.0"],
    )
    assert "dazed" in suffer(shock, sheet, disorientation=16)[0]


def test_moxie_can_save_a_resisting_roll(suffer):  # EP-MOX-3
    sheet, answers = character(moxie=Moxie(1, 1)), {"actor0.knockdown": "flip"}

    changes, _ = suffer(DealDamage("6"), sheet, answers, knockdown=71)

    assert changes == {"damage": 6, "wounds": 1, "value": -1}


@pytest.mark.parametrize(
    ("state", "shown"),
    [
        ({"damage": 29, "wounds": 1}, ()),  # EP-DMG-1
        ({"damage": 30, "wounds": 1}, ("incapacitated",)),
        ({"damage": 31, "wounds": 1}, ("incapacitated", "bleeding")),  # EP-DMG-6
        ({"damage": 44}, ("incapacitated",)),
        ({"damage": 45, "wounds": 1}, ("dead",)),
        ({"damage": 59, "wounds": 1, "morph": Morph(kind="synthmorph")}, ("disabled",)),
        ({"damage": 60, "morph": Morph(kind="synthmorph")}, ("destroyed",)),
        ({"stress": 29}, ()),  # EP-STR-2
        ({"stress": 30}, ("catatonic",)),
        ({"stress": 60}, ("insane",)),
    ],
)
def test_the_totals_imply_a_status(state, shown):
    assert statuses(character(**state)) == shown


@pytest.mark.parametrize(
    ("typed", "changes"),
    [
        (TypeInBar("health", 14), {"damage": 6, "wounds": 1}),
        (TypeInBar("health", -5, relative=True), {"damage": 5}),
        (TypeInBar("health", 99), {"damage": -10}),
        (TypeInBar("lucidity", 20), {"stress": 6, "traumas": 1, "derangement": 1}),
        (TypeInBar("lucidity", 3, relative=True), {"stress": -3}),
    ],
)
def test_lowering_a_bar_is_a_hit_without_armour_and_raising_it_cures_no_wounds(
    suffer, typed, changes
):
    assert suffer(typed, character(damage=10, wounds=1, stress=4, armor=[VEST]))[0] == changes


@pytest.mark.parametrize(
    ("action", "code"),
    [
        (DealDamage("2d10"), "no_body"),
        (DealDamage("-5"), "negative_damage"),
        (TypeInBar("health", 30), "bar_unchanged"),
    ],
)
def test_a_refusal_comes_before_any_die(action, code):
    dice = loaded()

    with pytest.raises(Refusal, match=code):
        action.resolve(context_of(character(), character(morph=Morph(kind="infomorph"))), dice)

    assert dice.rolled == ()


def test_a_preview_gives_the_range_of_what_each_victim_may_take():
    bare, armoured = (
        DealDamage("2d10+5").forecast(context_of(character(), character(armor=[VEST]))).parts
    )

    assert bare.verdict == say("forecast.span", least=7, most=say("damage.points", count=25))
    assert armoured.verdict == say("forecast.span", least=0, most=say("damage.points", count=17))
