"""The computed odds equal those of running the real rules over every roll."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from ep_rules.dice import Dice
from ep_rules.eclipse_phase.combat.attack.forecast import odds_against
from ep_rules.eclipse_phase.combat.attack.plan import AttackPlan
from ep_rules.eclipse_phase.combat.attack.resolution import AttackResolution
from ep_rules.eclipse_phase.core.statuses import helplessness
from ep_rules.eclipse_phase.model.items import Armor, Morph
from ep_rules.expression import parse
from support.rules.fighters import at, battle, declare, fighter

PISTOL = "medium-pistol"


def every_resolution(aim, fixed):
    """Each way that the dice can fall, with its chance. Dice named in `fixed` always roll 1."""
    path = []
    while True:
        asked = iter(range(99))

        def source(name, faces, asked=asked):
            if name.rpartition(".")[2] in fixed:
                return 1
            if (index := next(asked)) == len(path):
                path.append([1, faces])
            return path[index][0]

        yield (
            AttackResolution(aim, Dice(source)),
            Fraction(1, math.prod(faces for _, faces in path)),
        )
        while path and path[-1][0] == path[-1][1]:
            path.pop()
        if not path:
            return
        path[-1][0] += 1


def plan_with(dv, *, profile="core-3", foe=None, gear=None, skill=45, **choices):
    """Small dice keep the count of rolls within reach."""
    by = fighter(PISTOL, gear=gear, totals={"kinetic-weapons": skill})
    by = replace(by, items=by.items | {PISTOL: replace(by.items[PISTOL], dv=dv)})
    foe = foe or fighter(armor=[Armor("Vest", 4, 7)], damage=12)
    return AttackPlan(declare(PISTOL, **choices), battle(by, (foe, at(5)), profile=profile))


def computed(aim):
    return odds_against(aim, aim.shots[0], aim.context.targets[0])


@pytest.mark.parametrize(
    ("dv", "options"),
    [
        ("1d2+3", {"profile": "quickstart", "mode": "BF"}),
        ("10", {"profile": "core-2", "called": "armor"}),
        ("10", {"skill": 55, "called": "disarm", "aim": "quick"}),
        ("2d3", {"mode": "BF", "surprised": True}),
        ("1d4+9", {"surprised": True, "gear": {"ammo": "plastic-ammo"}}),
        ("1d4", {"surprised": True, "gear": {"smart_ammo": "proximity-ammo"}, "foe": fighter()}),
    ],
)
def test_the_chances_to_hit_and_to_wound_match_playing_every_roll(dv, options):
    aim, hit, wounds = plan_with(dv, **options), Fraction(0), Counter()
    for resolved, chance in every_resolution(aim, ("knockdown", "unconsciousness", "disarm")):
        (victim,) = resolved.victims
        hit += chance * victim.is_hit
        wounds[victim.landed.wounds if victim.landed else 0] += chance

    assert len(wounds) > 1
    assert (computed(aim).hit, computed(aim).wounds) == (hit, wounds)


@pytest.mark.parametrize(
    ("dv", "options"),
    [
        ("1d2+15", {}),
        ("1d2+4", {"foe": fighter(morph=Morph(kind="bot"))}),
        ("12", {"gear": {"ammo": "zap-ammo"}, "foe": fighter(damage=24)}),
    ],
)
def test_the_chance_to_drop_a_target_matches_playing_every_roll(dv, options):
    aim, drop = plan_with(dv, surprised=True, skill=25, **options), Fraction(0)
    for resolved, chance in every_resolution(aim, ("knockdown",)):
        (victim,) = resolved.victims
        stopped = {"unconscious", "crashed", "shocked"} & set(victim.new_conditions)
        drop += chance * bool(stopped or helplessness(victim.character))

    assert 0 < computed(aim).drop == drop


@pytest.mark.parametrize("dodge", [False, True])
def test_the_chances_of_a_blast_count_every_scatter(dodge):
    """EP-AREA-1 and 4. The victim stands 3 m past the point."""
    frag = "frag-standard-grenade"
    by = fighter(frag, totals={"throwing-weapons": 62})
    by = replace(by, items=by.items | {frag: replace(by.items[frag], dv="1d2+12")})
    here = battle(by, around=[(fighter(armor=[Armor("Vest", 4, 6)]), at(43, 1))], point=at(40))
    aim, caught, wounds = AttackPlan(declare(frag, dodge_blast=dodge), here), Fraction(0), Counter()
    for resolved, chance in every_resolution(aim, ("knockdown", "unconsciousness")):
        hits = [
            victim.landed for victim in resolved.victims if victim.landed and victim.key != "self"
        ]
        caught += chance * len(hits)
        wounds[sum(hit.wounds for hit in hits)] += chance
    odds = odds_against(aim, aim.shots[0], here.bystanders[0])

    assert len(wounds) > 1
    assert (odds.hit, odds.wounds) == (caught, wounds)


def test_an_expression_counts_every_way_that_its_dice_can_fall():
    rolls = product(range(1, 7), range(1, 7), range(1, 11), range(1, 5))

    assert parse("2d6-1d10/2+1d4+3").ways() == Counter(
        a + b - math.ceil(c / 2) + d + 3 for a, b, c, d in rolls
    )


@pytest.mark.parametrize(
    ("odds", "parts", "columns"), [("none", 1, []), ("own", 1, [1]), ("full", 2, [3, 5])]
)
def test_a_preview_shows_only_the_odds_that_the_world_allows(odds, parts, columns):
    here = battle(fighter(PISTOL), (fighter(), at(5)), odds=odds)
    tougher = replace(here.targets[0], sheet=fighter(totals={"fray": 90}))
    report = declare(PISTOL).forecast(here)

    assert (len(report.parts), [len(chart.columns) for chart in report.charts]) == (parts, columns)
    assert (report == declare(PISTOL).forecast(replace(here, targets=(tougher,)))) == (
        odds != "full"
    )
