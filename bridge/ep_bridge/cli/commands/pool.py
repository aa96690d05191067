"""`epbridge pool`: one Projet Moonlight test, for checking a ruling."""

import json
from argparse import ArgumentTypeError, Namespace
from typing import Any

from ep_bridge.i18n import in_terminal, translate
from ep_bridge.play.live_dice import live_dice
from ep_rules.moonlight.checks import (
    AVERAGE,
    RUNGS,
    count_successes,
    judge,
    pass_chance,
    rung,
    rung_name,
)
from ep_rules.moonlight_settings import MOST_POOL, MoonlightSettings
from ep_rules.phrases import Refusal, say

from ..calculator_output import chance, fraction
from ..options import Option, die_faces, whole_number


def declare(option: Option) -> None:
    option("size", type=whole_number(0, MOST_POOL))
    option("--difficulty", type=_difficulty, default=AVERAGE, metavar="NAME")
    option("--dice", type=die_faces, action="extend", metavar="A,B,…")
    option(
        "--die-sides", type=whole_number(2, 20), default=MoonlightSettings().die_sides, metavar="N"
    )
    option(
        "--success-on",
        type=whole_number(2, 20),
        default=MoonlightSettings().success_on,
        metavar="N",
    )
    option("--odds", action="store_true")
    option("--json", action="store_true")


def _difficulty(text: str) -> int:
    if (named := rung(text)) is not None:
        return named
    try:
        return whole_number(0, MOST_POOL)(text)
    except ArgumentTypeError:
        names = ", ".join(RUNGS)
        message = translate("cli.pool.bad_difficulty", text=text[:40], names=names, limit=MOST_POOL)
        raise ArgumentTypeError(message) from None


def run(arguments: Namespace) -> None:
    if arguments.odds and arguments.dice is not None:
        raise Refusal("odds_with_dice")
    if arguments.success_on > arguments.die_sides:
        raise Refusal("ml.lower_success_on", face=arguments.success_on, sides=arguments.die_sides)
    rules = MoonlightSettings(arguments.die_sides, arguments.success_on)
    result, lines = (_odds if arguments.odds else _rolled)(arguments, rules)
    if arguments.json:
        asked = {"pool": arguments.size, "difficulty": arguments.difficulty}
        print(json.dumps(asked | result, default=fraction))
    else:
        against = say(
            "ml.against", rung=rung_name(arguments.difficulty), needed=arguments.difficulty
        )
        heading = translate("ml.titled", kind=say("ml.dice", count=arguments.size), name=against)
        print("\n  ".join([heading, *lines]))


def _rolled(arguments: Namespace, rules: MoonlightSettings) -> tuple[dict[str, Any], list[str]]:
    faces = arguments.dice
    if faces is None:
        faces = [live_dice("pool", rules.die_sides) for _ in range(arguments.size)]
    if len(faces) != arguments.size:
        raise Refusal("ml.dice_count", given=len(faces), size=arguments.size)
    if (highest := max(faces, default=0)) > rules.die_sides:
        raise Refusal("ml.no_such_face", face=highest, sides=rules.die_sides)
    verdict = judge([count_successes(faces, rules)], arguments.difficulty)
    keys = ("successes", "passed", "quality", "narrow")
    counted = translate("ml.successes", count=verdict.successes)
    lines = [f"[{' '.join(map(str, faces))}] {counted}", in_terminal(verdict.phrase)]
    return {"dice": faces} | {key: getattr(verdict, key) for key in keys}, lines


def _odds(arguments: Namespace, rules: MoonlightSettings) -> tuple[dict[str, Any], list[str]]:
    passed = pass_chance(arguments.size, arguments.difficulty, rules)
    each = [pass_chance(arguments.size, rung, rules) for rung in range(len(RUNGS))]
    lines = [chance("cli.pool.chance", passed)]
    lines += [chance("cli.pool.rung", odds, rung=rung_name(n)) for n, odds in enumerate(each)]
    by_difficulty = dict(zip(RUNGS, each, strict=True))
    return {"successes": None, "passed": passed, "quality": None, "each": by_difficulty}, lines
