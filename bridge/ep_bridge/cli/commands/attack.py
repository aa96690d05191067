"""`epbridge attack`: one ranged attack, for checking a ruling."""

import json
import sys
from argparse import ArgumentTypeError, Namespace
from collections.abc import Iterator
from typing import Any, get_args

from ep_bridge.i18n import in_terminal, translate
from ep_bridge.play.live_dice import live_dice
from ep_rules.dice import Dice
from ep_rules.eclipse_phase.combat.attack.action import Attack
from ep_rules.eclipse_phase.combat.attack.calculator import (
    SKILL,
    WEAPON,
    attack_summary,
    bare_context,
    bare_victim,
    bare_weapon,
)
from ep_rules.eclipse_phase.combat.attack.forecast import odds_against
from ep_rules.eclipse_phase.combat.attack.plan import AttackPlan
from ep_rules.eclipse_phase.combat.attack.resolution import AttackResolution, defense_options
from ep_rules.eclipse_phase.combat.situation import Situation
from ep_rules.eclipse_phase.core.circumstances import Circumstances, Modifier
from ep_rules.eclipse_phase.model.character import Character, Skill, character_of
from ep_rules.eclipse_phase.model.items import Benefit, FireMode, WeaponSettings
from ep_rules.eclipse_phase.model.tables import RangeBand
from ep_rules.eclipse_phase.skill_tests.calculator import summary
from ep_rules.expression import parse
from ep_rules.phrases import Refusal, say
from ep_rules.report import Step

from ..calculator_output import chance, fraction, sum_of
from ..options import PROFILE, Option, d100_rolls, die_faces, keyword, whole_number

DICE = ("attack", "defense", "damage", "knockdown", "unconsciousness")


def declare(option: Option) -> None:
    option("base", type=whole_number(0, 999))
    option("--mod", type=whole_number(-999, 999), action="append", default=[], metavar="N")
    option("--range", type=keyword, choices=get_args(RangeBand), default="short")
    option("--fray", type=whole_number(0, 999), required=True, metavar="N")
    option("--dv", required=True, metavar="DICE")
    option("--ap", type=whole_number(-999, 999), default=0, metavar="N")
    option("--mode", type=str.upper, choices=get_args(FireMode), default="SS")
    option("--benefit", type=keyword, choices=get_args(Benefit), default="damage")
    option("--cone", action="store_true")
    option("--armor", type=whole_number(0, 999), default=0, metavar="N")
    option("--dur", type=whole_number(1, 999), required=True, metavar="N")
    option("--som", type=whole_number(0, 40), default=15, metavar="N")
    option("--dice", type=_named_dice, action="append", default=[], metavar="NAME=A[,B]")
    option("--profile", **PROFILE)
    option("--odds", action="store_true")
    option("--json", action="store_true")


def _named_dice(text: str) -> tuple[str, list[int]]:
    """Reads one --dice value, such as "attack=23" or "damage=4,9"."""
    name, _, given = text.lower().replace("defence", "defense").partition("=")
    rolled = die_faces(given) if name == "damage" else d100_rolls(given)
    if name not in DICE or not rolled or (name != "damage" and len(rolled) > 1):
        raise ArgumentTypeError(
            translate("cli.attack.bad_dice", text=text[:40], names=", ".join(DICE))
        )
    return name, rolled


def run(arguments: Namespace) -> None:
    if arguments.odds and arguments.dice:
        raise Refusal("odds_with_dice")
    plan = _plan(arguments)
    result, lines = _odds(plan) if arguments.odds else _rolled(plan, arguments.dice)
    print(json.dumps(result, default=fraction) if arguments.json else "\n".join(lines))


def _plan(arguments: Namespace) -> AttackPlan:
    weapon = bare_weapon(str(parse(arguments.dv)), arguments.ap, ranged=True, cone=arguments.cone)
    attacker = Character(skills={SKILL: Skill(override=arguments.base)})
    victim = bare_victim(arguments.dur, arguments.armor, arguments.som)
    attack = Attack(
        WEAPON,
        WeaponSettings(arguments.mode, arguments.benefit),
        Situation(band=arguments.range),
        Circumstances(modifiers=tuple(map(Modifier, arguments.mod))),
    )
    return AttackPlan(
        attack, bare_context(attacker, weapon, victim, arguments.fray, arguments.profile)
    )


def _rolled(
    plan: AttackPlan, given: list[tuple[str, list[int]]]
) -> tuple[dict[str, Any], list[str]]:
    """The attack as JSON and as lines of text. Any die that was not given is rolled."""
    supplied: dict[str, list[int]] = {}
    for name, faces in given:
        if name in supplied and name != "damage":
            raise Refusal("die_given_twice", name=name)
        supplied.setdefault(name, []).extend(faces)

    def source(name: str, faces: int) -> int:
        # Damage dice have names that end in a number, and use up the "damage" list in order.
        role = name.rpartition(".")[2]
        queue = supplied.get("damage" if role.isdigit() else role)
        face = queue.pop(0) if queue else live_dice(name, faces)
        if face > faces:
            raise Refusal("no_such_face", face=face, faces=faces)
        return face or faces

    resolution = AttackResolution(plan, Dice(source))
    (volley,), (victim,) = resolution.fired_shots, resolution.victims
    if victim.is_hit and (spare := supplied.get("damage")):
        print(translate("cli.attack.spare", count=len(spare)), file=sys.stderr)
    row = victim.row()
    defense, *after = row.steps
    steps = (volley.roll.result_step(say("attack.roll")), defense, *volley.steps, *after)
    outcome = [in_terminal(phrase) for phrase in (row.verdict, *(f.phrase for f in row.facts))]
    return attack_summary(resolution), [
        *(line for s in steps for line in _lines(s)),
        ", ".join(outcome),
    ]


def _lines(step: Step) -> Iterator[str]:
    if step.sum:
        name = step.label or step.sum.reason
        yield translate(
            "cli.attack.step", name=name, value=step.sum.value, terms=sum_of(step.terms)
        )
    if step.result:
        yield f"  {in_terminal(step.result)}"
    elif step.dice:
        yield "  " + translate(
            "cli.attack.faces", faces=", ".join(str(die.face) for die in step.dice)
        )


def _odds(plan: AttackPlan) -> tuple[dict[str, Any], list[str]]:
    (shot,), (defender,) = plan.shots, plan.context.targets
    odds = odds_against(plan, shot, defender)
    result = {
        "attack": summary(shot.target, None),
        "defense": summary(defense_options(plan, character_of(defender))["fray"], None),
        "hit": odds.hit,
        "wound": odds.wound,
        "drop": odds.drop,
        "wounds": {str(number): value for number, value in odds.wounds.items()},
    }
    return result, [
        chance("cli.attack.chance.hit", odds.hit),
        chance("cli.attack.chance.wound", odds.wound),
        chance("cli.attack.chance.drop", odds.drop),
        *(
            "  " + chance("cli.attack.chance.wounds", value, wounds=say("damage.wounds", count=n))
            for n, value in odds.wounds.items()
        ),
    ]
