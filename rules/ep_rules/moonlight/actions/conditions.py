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
    Severity,
    StoredCondition,
    active_condition,
    inflict,
    recover,
    recovery_difficulty,
)
from ..names import named, titled
from ..sheets import SheetWithConditions
from ..tables import tables
from .attempt import Attempt, AttemptPlan, Consequences
from .roles import character, sole_actor, targeted
from .team import build_team


def _look_up(
    context: ActionContext, actor: Actor, condition: str, *, must_have_it: bool
) -> tuple[ConditionRow, StoredCondition]:
    """Return a condition's row of the table and its state on the actor's sheet, or refuse."""
    if (row := tables(context.settings.moonlight).conditions.get(condition)) is None:
        raise Refusal("ml.unknown_row")
    if not isinstance(actor.sheet, SheetWithConditions) or row.track not in actor.sheet.tracks:
        raise Refusal("ml.wrong_track", who=actor.who, track=say(f"ml.track.{row.track}"))
    stored = actor.sheet.conditions.get(condition, StoredCondition())
    if must_have_it and not stored.stage:
        raise Refusal("ml.not_suffering", who=actor.who, condition=named(row.name))
    return row, stored


def _change(key: str, actor: Actor, condition: str, after: StoredCondition) -> list[Effect]:
    """Return the effects that clear a condition, or else worsen it by one stage.

    The worsening is recorded even at the worst stage, in case an earlier card is undone.
    """
    path = ("conditions", condition)
    if not after.stage:
        return [Reset(key, actor.who, (*path, "stage"), 0, AGGRAVATED)]
    return [
        Add(key, actor.who, (*path, "stage"), 1, AGGRAVATED),
        Set(key, actor.who, (*path, "n"), after.n),
    ]


def _condition_part(
    key: str, actor: Actor, row: ConditionRow, before: StoredCondition, after: StoredCondition
) -> Part:
    if not after.stage:
        ended = say("ml.condition.ended", name=named(active_condition(row, before).name))
        return Part(key, actor.who, ended, "good")
    now, lost = active_condition(row, after), say("ml.condition.no_tests")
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
        for key, actor in context.slotted_actors():
            row, stored = _look_up(context, actor.at_apply, self.condition, must_have_it=self.clear)
            n = self.n if row.variable else stored.n
            after = recover(stored, passed=True) if self.clear else inflict(stored, n)
            effects += _change(key, actor, self.condition, after)
            parts.append(_condition_part(key, actor, row, stored, after))
        title = say(f"ml.condition.of.{row.track}")
        return Resolution(Report(title, tuple(parts), notes=assumed(["ML-COND-5"])), tuple(effects))

    def forecast(self, context: ActionContext) -> Report:
        return self.resolve(context, Dice(lambda _name, faces: faces)).report


class Recover(Attempt, frozen=True, tag="ml.recover"):
    """The actor tests to end a `condition` of the target's, or with no target, their own.

    By default they roll the best of the skills that treat it (ML-COND-5).
    """

    condition: Key

    def _patient(self, context: ActionContext) -> tuple[Actor, ConditionRow, StoredCondition]:
        found = targeted(context, SheetWithConditions)
        patient = found[0] if found else sole_actor(context)
        return patient, *_look_up(context, patient, self.condition, must_have_it=True)

    def plan(self, context: ActionContext) -> AttemptPlan:
        (_, row, stored), healer = self._patient(context), character(sole_actor(context))
        difficulty, now = recovery_difficulty(row, stored), active_condition(row, stored)
        best = max(now.skills, key=lambda name: healer.skill(name).score, default="")
        team = build_team(context, self.draw, self.draw.skill or best)
        title = titled("ml.condition.recovery", named(now.name))
        needs = Fact(say("ml.condition.needs", care=say(f"ml.care.{row.care}")))
        care = () if row.care == "none" else (needs,)
        return AttemptPlan(title, team, difficulty, ("ML-COND-5",), facts=care)

    def consequences(self, context: ActionContext, verdict: Verdict) -> Consequences:
        patient, row, stored = self._patient(context)
        name = named(active_condition(row, stored).name)
        phrase = say("ml.condition.ended" if verdict.passed else "ml.condition.stays", name=name)
        after = recover(stored, passed=verdict.passed)
        return Consequences(
            effects=_change("patient", patient, self.condition, after) if verdict.passed else [],
            parts=[Part("patient", patient.who, phrase, "good" if verdict.passed else "bad")],
            # The GM confirms that the treatment or the equipment was there.
            held=row.care != "none",
        )
