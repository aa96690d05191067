"""The kinds `test`, `opposed` and `favor`."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ep_rules.bounds import Amount, Record
from ep_rules.eclipse_phase.model.character import Reputation
from ep_rules.eclipse_phase.model.durations import HOUR
from ep_rules.eclipse_phase.model.ongoing import Ongoing
from ep_rules.eclipse_phase.model.tables import Basis
from ep_rules.eclipse_phase.reputation.favor import SeekFavor
from ep_rules.eclipse_phase.skill_tests.roll_test import Opposition, RollTest

from ..card import Card
from ..scripted_dice import D100, Script, whatever_is_missing
from .d100 import click_test, net_modifier, read_quality, read_test, same_roll
from .sheets import SKILL, Side, moxie_after, moxie_before

HIGHEST_FAVOR = 5
Level = Annotated[int, Meta(ge=1, le=HIGHEST_FAVOR)]


class OneRoll(Record, frozen=True):
    roll: D100 = None


class SingleTestExample(Side, frozen=True):
    """One roll against a target number."""

    Rolls = OneRoll

    def play(self, rolls, settings):
        card = click_test(self, settings, Script({"actor0.roll": rolls.roll}))
        result = read_test(card, "actor0.roll")
        if self.simple and "roll" in result:
            result["quality"] = read_quality(card)
        return result


class OpposedExample(Record, frozen=True):
    """Side `a` rolls, and targets `b`."""

    a: Side = Side()
    b: Side = Side()
    variable: bool = False

    class Rolls(Record, frozen=True):
        a: D100 = None
        b: D100 = None

    def play(self, rolls, settings):
        a, b = self.a, self._opponent(settings)
        action = RollTest(
            Basis(SKILL),
            a.circumstances,
            Opposition(Basis(SKILL), b.circumstances, self.variable),
            ignore_modifiers=moxie_before(a.moxie),
        )
        dice = Script({"actor0.roll": rolls.a, "target0.roll": rolls.b})
        answers = {"actor0.roll": moxie_after(a.moxie), "target0.roll": moxie_after(b.moxie)}
        card = Card(action, settings, dice, [a.sheet()], [b.sheet()], answers=answers)
        result = {"a": read_test(card, "actor0.roll"), "b": read_test(card, "target0.roll")}
        for side, told in ((self.a, result["a"]), (self.b, result["b"])):
            if side.simple and "roll" in told:
                alone = same_roll(settings, told["tn"], told["roll"], simple=True)
                told["quality"] = read_quality(alone)
        if not dice.missing:
            result["outcome" if self.variable else "winner"] = _outcome(*card.report.headlines)
        return result

    def _opponent(self, settings):
        """Side `b`, as the dialog can take it.

        The dialog does not let an opponent spend Moxie to ignore modifiers. The GM types in the
        modifier that would be left if they did.
        """
        if moxie_before(self.b.moxie):
            return Side(self.b.base, (net_modifier(self.b, settings),))
        return self.b


def _outcome(headline):
    told = headline.key.removeprefix("opposed.")
    if told in ("wins", "alone"):
        return "a" if headline.slots["first"].uuid == "actor0" else "b"
    return None if told == "deadlock" else told


class FavorExample(Side, frozen=True):
    """A Networking test, and the favour or the reputation that it uses up."""

    networking: Amount = 0
    rep: Reputation = 0
    favor_level: Level = 1
    used_levels: tuple[Level, ...] = ()
    burn: Amount = 0

    Rolls = OneRoll

    def play(self, rolls, settings):
        used = {f"used{n}": Ongoing("favor", "c", level=n, duration=HOUR) for n in self.used_levels}
        asker = replace(self, base=self.networking or self.base)
        sheet = asker.sheet(rep={"c": self.rep}, lasting=used)
        free = set(range(self.favor_level, HIGHEST_FAVOR + 1)) - set(self.used_levels)
        action = SeekFavor(
            "c",
            self.favor_level,
            SKILL,
            "higher" if free else "burn",
            burn=self.burn,
            circumstances=self.circumstances,
            ignore_modifiers=moxie_before(self.moxie),
        )

        def ask(dice):
            answers = {"actor0.roll": moxie_after(self.moxie)}
            card = Card(action, settings, dice, [sheet], answers=answers)
            after = card.after("actor0")
            spent = (
                entry.level for key, entry in after.ongoing("favor").items() if key not in used
            )
            return read_test(card, "actor0.roll") | {
                "rep_level": self._rep_level(card),
                "level_spent": next(spent, None),
                "rep": after.rep["c"],
            }

        return whatever_is_missing(ask, {"actor0.roll": rolls.roll})

    def _rep_level(self, card):
        """The asker's level of reputation. The card omits it if it equals the favour's level."""
        _, step = card.roll_of("actor0.roll")
        reasons = (term.reason for term in step.terms)
        return next(
            (r.slots["rep"] for r in reasons if r.key == "favor.standing"), self.favor_level
        )
