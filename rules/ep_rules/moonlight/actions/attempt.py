"""What every test against a difficulty shares: the pool, the verdict, the card and the preview."""

from collections.abc import Sequence

from msgspec import Struct

from ep_rules.action import Action, ActionContext, Resolution
from ep_rules.dice import Dice
from ep_rules.effects import Effect
from ep_rules.odds import percent
from ep_rules.phrases import Phrase, say
from ep_rules.report import Fact, Part, Report, Steps

from ..assumptions import assumed
from ..checks import EASY, Verdict, judge, pass_chance, rung_name
from .choices import LeaderChoices
from .team import Team


class AttemptPlan(Struct, frozen=True):
    """Everything about a test that is settled before the roll (ML-TEST-1).

    `steps` explain a computed difficulty. `facts` appear on the card and in the preview, and
    `risks` only in the preview.
    """

    title: Phrase
    team: Team
    difficulty: int
    assumes: tuple[str, ...] = ()
    steps: Steps = ()
    facts: tuple[Fact, ...] = ()
    risks: tuple[Fact, ...] = ()

    @property
    def all_facts(self) -> tuple[Fact, ...]:
        against = say("ml.against", rung=rung_name(self.difficulty), needed=self.difficulty)
        return (Fact(against), *self.facts)

    @property
    def all_assumes(self) -> tuple[str, ...]:
        ladder = ["ML-DIFF-3"] if self.difficulty > EASY else []
        return (*self.team.assumes, *self.assumes, *ladder)

    def verdict(self, dice: Dice) -> Verdict:
        return judge(self.team.successes_each(dice), self.difficulty)

    def rolled_parts(
        self, dice: Dice, verdict: Verdict, outcomes: Sequence[Fact] = ()
    ) -> tuple[Part, ...]:
        facts = (Fact(say("ml.successes", count=verdict.successes)), *self.all_facts, *outcomes)
        return self.team.parts(dice, verdict.phrase, "good" if verdict.passed else "bad", facts)

    def preview_parts(self, context: ActionContext) -> tuple[Part, ...]:
        size, settings = self.team.size, context.settings
        chance = percent(pass_chance(size, self.difficulty, settings.moonlight))
        dice = say("ml.dice", count=size)
        verdict = dice if settings.odds == "none" else say("ml.to_pass", dice=dice, percent=chance)
        return self.team.parts(None, verdict, facts=(*self.all_facts, *self.risks))


class Consequences(Struct):
    """What an action adds to the card and to the effects, once its verdict is known."""

    facts: list[Fact] = []
    effects: list[Effect] = []
    parts: list[Part] = []
    headlines: list[Phrase] = []
    held: bool = False


class Attempt(Action, frozen=True, kw_only=True):
    """The base of tests against a difficulty. `draw` holds the choices for the pool.

    A subclass writes `plan`, and `consequences` if the result changes anything.
    """

    draw: LeaderChoices = LeaderChoices()

    def plan(self, context: ActionContext) -> AttemptPlan:
        raise NotImplementedError

    def consequences(self, context: ActionContext, verdict: Verdict) -> Consequences:
        return Consequences()

    def needs_gm(self) -> bool:
        return self.draw.has_ruling

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        plan = self.plan(context)
        verdict = plan.verdict(dice)
        consequences = self.consequences(context, verdict)
        report = Report(
            plan.title,
            (*plan.rolled_parts(dice, verdict, consequences.facts), *consequences.parts),
            tuple(consequences.headlines),
            plan.steps,
            notes=assumed(plan.all_assumes),
        )
        effects = (*plan.team.effects, *consequences.effects)
        return Resolution(report, effects, held=consequences.held)

    def forecast(self, context: ActionContext) -> Report:
        plan = self.plan(context)
        charts = () if context.settings.odds == "none" else (plan.team.chart(),)
        return Report(plan.title, plan.preview_parts(context), steps=plan.steps, charts=charts)
