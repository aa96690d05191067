"""Inflicting, aggravating and clearing conditions, and the test to recover (ML-COND-5)."""

from ep_rules.action import ActionContext, Actor, GmAction, Resolution
from ep_rules.bounds import Key
from ep_rules.dice import Dice
from ep_rules.effects import Add, Effect, Reset, Set
from ep_rules.moonlight_settings import ConditionRow
from ep_rules.phrases import Refusal, say
from ep_rules.report import Fact, Part, Report

from ..assumptions import assumed
from ..checks import Verdict
from ..conditions import (
    AGGRAVATED,
    Affliction,
    Severity,
    ailment,
    recover,
    recovery_difficulty,
    suffer,
)
from ..names import named, titled
from ..sheets import Sufferer
from ..tables import tables
from .attempt import Attempt, Sequel, Stakes
from .roles import character, sole_actor, targeted
from .team import muster


def _look_up(
    context: ActionContext, actor: Actor, condition: str, *, suffered: bool
) -> tuple[ConditionRow, Affliction]:
    if (row := tables(context.settings.moonlight).conditions.get(condition)) is None:
        raise Refusal("ml.unknown_row")
    if not isinstance(actor.sheet, Sufferer) or row.track not in actor.sheet.tracks:
        raise Refusal("ml.wrong_track", who=actor.who, track=say(f"ml.track.{row.track}"))
    held = actor.sheet.conditions.get(condition, Affliction())
    if suffered and not held.stage:
        raise Refusal("ml.not_suffering", who=actor.who, condition=named(row.name))
    return row, held


def _change(key: str, actor: Actor, condition: str, after: Affliction) -> list[Effect]:
    """One stage worse, even at the worst, or else cleared, whatever the stage."""
    path = ("conditions", condition)
    if not after.stage:
        return [Reset(key, actor.who, (*path, "stage"), 0, AGGRAVATED)]
    return [
        Add(key, actor.who, (*path, "stage"), 1, AGGRAVATED),
        Set(key, actor.who, (*path, "n"), after.n),
    ]


def _told(key: str, actor: Actor, row: ConditionRow, before: Affliction, after: Affliction) -> Part:
    if not after.stage:
        ended = say("ml.condition.ended", name=named(ailment(row, before).name))
        return Part(key, actor.who, ended, "good")
    now, lost = ailment(row, after), say("ml.condition.no_tests")
    if now.penalty is not None:
        lost = say("ml.condition.penalty", count=now.penalty)
    facts = [Fact(lost, "bad", private=True)]
    if before.stage:
        facts.append(Fact(say(f"ml.condition.{'worst' if after == before else 'worse'}")))
    return Part(key, actor.who, named(now.name), "bad", facts=tuple(facts))


class Inflict(GmAction, frozen=True, tag="ml.inflict"):
    """Give each actor a condition or aggravate it; with `clear`, end it with no test."""

    condition: Key
    n: Severity = 1
    clear: bool = False

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        parts, effects = [], []
        for number, actor in enumerate(context.actors):
            key = f"actor{number}"
            row, held = _look_up(context, actor.landing, self.condition, suffered=self.clear)
            n = self.n if row.variable else held.n
            after = recover(held, passed=True) if self.clear else suffer(held, n)
            effects += _change(key, actor, self.condition, after)
            parts.append(_told(key, actor, row, held, after))
        title = say(f"ml.condition.of.{row.track}")
        return Resolution(Report(title, tuple(parts), notes=assumed(["ML-COND-5"])), tuple(effects))

    def forecast(self, context: ActionContext) -> Report:
        return self.resolve(context, Dice(lambda _name, faces: faces)).report


class Recover(Attempt, frozen=True, tag="ml.recover"):
    """The actor treats the target, or with none, themselves, by default with their best skill."""

    condition: Key

    def _patient(self, context: ActionContext) -> tuple[Actor, ConditionRow, Affliction]:
        found = targeted(context, Sufferer)
        patient = found[0] if found else sole_actor(context)
        return patient, *_look_up(context, patient, self.condition, suffered=True)

    def stakes(self, context: ActionContext) -> Stakes:
        (_, row, held), healer = self._patient(context), character(sole_actor(context))
        difficulty, now = recovery_difficulty(row, held), ailment(row, held)
        best = max(now.skills, key=lambda name: healer.skill(name).score, default="")
        team = muster(context, self.draw, self.draw.skill or best)
        title = titled("ml.condition.recovery", named(now.name))
        needs = Fact(say("ml.condition.needs", care=say(f"ml.care.{row.care}")))
        care = () if row.care == "none" else (needs,)
        return Stakes(title, team, difficulty, ("ML-COND-5",), facts=care)

    def sequel(self, context: ActionContext, verdict: Verdict) -> Sequel:
        patient, row, held = self._patient(context)
        name = named(ailment(row, held).name)
        told = say("ml.condition.ended" if verdict.passed else "ml.condition.stays", name=name)
        after = recover(held, passed=verdict.passed)
        return Sequel(
            effects=_change("patient", patient, self.condition, after) if verdict.passed else [],
            parts=[Part("patient", patient.who, told, "good" if verdict.passed else "bad")],
            # The GM confirms that the treatment or the equipment was there.
            held=row.care != "none",
        )
