"""Benchmarks our dice and our odds, each against a library that does the same."""

from fractions import Fraction

import d20
import icepool
from msgspec.structs import replace

from ep_bridge.play.live_dice import live_dice
from ep_rules.dice import Dice
from ep_rules.eclipse_phase.combat.attack.calculator import (
    WEAPON,
    bare_context,
    bare_victim,
    bare_weapon,
)
from ep_rules.eclipse_phase.combat.attack.odds import OddsCounter
from ep_rules.eclipse_phase.combat.hit_damage import weapon_formula
from ep_rules.eclipse_phase.combat.situation import Situation
from ep_rules.eclipse_phase.combat.wielded_weapon import wield
from ep_rules.eclipse_phase.model.tables import PROFILES
from ep_rules.expression import parse

from .timing import in_turns, timed

BATCH = 1000
SKILL, FRAY, ARMOR, THRESHOLD = 65, 40, 6, 7


def rolls_vs_d20(_folder, scale):
    """Times a roll from its text. Both sides cache the parsed formula."""

    def ours():
        return [parse("2d10+5").roll(Dice(live_dice), "damage").total for _ in range(BATCH)]

    def theirs():
        return [d20.roll("2d10+5").total for _ in range(BATCH)]

    seconds = in_turns({"ours": timed(ours), "d20": timed(theirs)}, blocks=scale.blocks, each=3)
    return {
        "rolls_vs_d20": seconds["d20"] / seconds["ours"],
        "rolls_a_second": BATCH / seconds["ours"],
        "d20_rolls_a_second": BATCH / seconds["d20"],
    }


def our_wounds():
    """Returns the work to time: computing the odds of each number of wounds, given the sheets."""
    weapon = bare_weapon("2d10+5", 0, ranged=True, cone=False)
    context = bare_context(
        bare_victim(30, 0, 0), weapon, bare_victim(5 * THRESHOLD, ARMOR, 15), FRAY, "core-3"
    )
    shooter, victim = context.actors[0].sheet, context.targets[0].sheet
    wielded = wield(shooter, WEAPON)

    def work():
        # A sheet caches its derived stats. Use a copy, so that computing them is timed too.
        tally = OddsCounter(wielded, Situation(), weapon_formula(shooter, wielded), replace(victim))
        return tally.shots(SKILL, FRAY, PROFILES["core-3"]).wounds

    return work


def icepool_wounds():
    """The same rules as an icepool user would write them: kinds of hit first, then damage."""

    def standing(roll, target):
        success = roll == 0 or (roll <= target and roll != 99)
        return (True, roll % 11 == 0, roll) if success else (False, False, 0)

    def kind(attack, defense):
        if standing(attack, SKILL) <= standing(defense, FRAY):
            return (False, False, 0)
        return (True, attack % 11 == 0, 5 * min(2, attack // 30))

    def wounds(hit, dv):
        lands, critical, bonus = hit
        return max(0, dv + bonus - (0 if critical else ARMOR)) // THRESHOLD if lands else 0

    d100 = icepool.d100 - 1
    result = icepool.map(wounds, icepool.map(kind, d100, d100), 2 @ icepool.d10 + 5, star=False)
    return {n: Fraction(ways, result.denominator()) for n, ways in result.items()}


def odds_vs_icepool(_folder, scale):
    ours = our_wounds()
    assert ours() == icepool_wounds(), (ours(), icepool_wounds())
    samplers = {"ours": timed(ours), "icepool": timed(icepool_wounds)}
    seconds = in_turns(samplers, blocks=scale.blocks, each=3)
    return {
        "odds_vs_icepool": seconds["icepool"] / seconds["ours"],
        "odds_ms": 1000 * seconds["ours"],
        "icepool_ms": 1000 * seconds["icepool"],
    }
