"""`epbridge roll`: one test or opposed test, for checking a ruling."""

import json
from argparse import Namespace
from collections import Counter
from fractions import Fraction
from typing import Any, get_args

from ep_bridge.i18n import translate
from ep_bridge.play.live_dice import live_dice
from ep_rules.eclipse_phase.cards.rolls import two_digits, verdict
from ep_rules.eclipse_phase.core.checks import ROLLS, Check, TargetNumber, judge, winner
from ep_rules.eclipse_phase.core.circumstances import Circumstances, Modifier
from ep_rules.eclipse_phase.core.moxie import Spend, ignore_modifiers, spend
from ep_rules.eclipse_phase.model.tables import PROFILES
from ep_rules.eclipse_phase.skill_tests.calculator import bare_target, summary
from ep_rules.phrases import Refusal, say

from ..calculator_output import chance, fraction, sum_of
from ..options import PROFILE, Option, d100_rolls, keyword, whole_number


def declare(option: Option) -> None:
    option("base", type=whole_number(0, 999))
    option("--mod", type=whole_number(-999, 999), action="append", default=[], metavar="N")
    option("--helpers", type=whole_number(0, 99), default=0, metavar="N")
    option("--vs", type=whole_number(0, 999), metavar="N")
    option("--moxie", type=keyword, choices=get_args(Spend))
    option("--dice", type=d100_rolls, action="extend", default=[], metavar="A[,B]")
    option("--profile", **PROFILE)
    option("--odds", action="store_true")
    option("--json", action="store_true")


class _Test:
    """The test that the command line describes.

    Side `a` is the roller, and side `b` the opponent given by --vs. Modifiers, helpers and Moxie
    apply only to `a`.
    """

    def __init__(self, arguments: Namespace) -> None:
        self.profile = PROFILES[arguments.profile]
        self.moxie: str | None = arguments.moxie
        declared = Circumstances(
            modifiers=tuple(map(Modifier, arguments.mod)), assistants=arguments.helpers
        )
        own = bare_target(arguments.base, declared, self.profile)
        if self.moxie == "ignore_modifiers":
            own = ignore_modifiers(own, self.profile)
        self.targets = {"a": own}
        if arguments.vs is not None:
            self.targets["b"] = bare_target(arguments.vs, Circumstances(), self.profile)

    def check(self, side: str, roll: int) -> Check:
        natural = judge(roll, target=self.targets[side].value, profile=self.profile)
        return spend(natural, self.moxie, self.profile) if side == "a" else natural


def run(arguments: Namespace) -> None:
    test = _Test(arguments)
    if len(arguments.dice) > len(test.targets):
        raise Refusal("spare_dice")
    if arguments.odds and arguments.dice:
        raise Refusal("odds_with_dice")
    result, lines = _odds(test) if arguments.odds else _rolled(test, arguments.dice)
    if arguments.json:
        print(json.dumps(result if "b" in result else result["a"], default=fraction))
    else:
        print("\n".join(lines))


def _target_line(side: str, target: TargetNumber) -> str:
    return translate(f"cli.roll.target.{side}", target=target.value, terms=sum_of(target.terms))


def _rolled(test: _Test, supplied: list[int]) -> tuple[dict[str, Any], list[str]]:
    rolls = [*supplied, *(live_dice(side, 100) % 100 for side in test.targets)]
    checks = {side: test.check(side, rolls[n]) for n, side in enumerate(test.targets)}
    result: dict[str, Any] = {}
    lines = []
    for side, check in checks.items():
        result[side] = summary(test.targets[side], check)
        outcome = say("test.with_margin", verdict=verdict(check), margin=check.margin)
        line = translate("test.rolled", roll=two_digits(check.roll), verdict=outcome)
        if check.excellent or check.severe:
            line += f" ({translate('test.excellent' if check.excellent else 'test.severe')})"
        lines += [_target_line(side, test.targets[side]), f"  {line}"]
    if "b" in checks:
        result["winner"] = winner(checks["a"], checks["b"], test.profile)
        lines.append(translate(f"cli.roll.winner.{result['winner'] or 'deadlock'}"))
    return result, lines


def _odds(test: _Test) -> tuple[dict[str, Any], list[str]]:
    """Exact chances, from trying every roll. Moxie is spent only on the rolls that it improves."""

    def options(side: str, roll: int) -> set[Check]:
        natural = judge(roll, target=test.targets[side].value, profile=test.profile)
        return {natural, test.check(side, roll)}

    every = {side: [options(side, roll) for roll in ROLLS] for side in test.targets}
    result: dict[str, Any] = {}
    lines = []
    for side, target in test.targets.items():
        passes = sum(any(check.success for check in checks) for checks in every[side])
        success = Fraction(passes, len(ROLLS))
        result[side] = {**summary(target, None), "success": success}
        lines += [_target_line(side, target), f"  {chance('cli.roll.chance.success', success)}"]
    if "b" in every:
        ends = ("a", "deadlock", "b")
        tally: Counter[str] = Counter(
            min((winner(a, b, test.profile) or "deadlock" for a in ours), key=ends.index)
            for ours in every["a"]
            for (b,) in every["b"]
        )
        result["winner"] = {end: Fraction(tally[end], len(ROLLS) ** 2) for end in ends}
        lines += [chance(f"cli.roll.chance.{end}", result["winner"][end]) for end in ends]
    return result, lines
