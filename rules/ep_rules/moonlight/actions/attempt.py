"""What every test against a difficulty shares: the pool, the verdict, the card and the preview."""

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
        team = plan.team
        verdict = judge(team.successes_each(dice), plan.difficulty)
        consequences = self.consequences(context, verdict)
        facts = (
            Fact(say("ml.successes", count=verdict.successes)),
            *plan.all_facts,
            *consequences.facts,
        )
        parts = team.parts(dice, verdict.phrase, "good" if verdict.passed else "bad", facts)
        ladder = ["ML-DIFF-3"] if plan.difficulty > EASY else []
        report = Report(
            plan.title,
            (*parts, *consequences.parts),
            tuple(consequences.headlines),
            plan.steps,
            notes=assumed((*team.assumes, *plan.assumes, *ladder)),
        )
        return Resolution(report, (*team.effects, *consequences.effects), held=consequences.held)

    def forecast(self, context: ActionContext) -> Report:
        plan = self.plan(context)
        team, shown = plan.team, context.settings.odds != "none"
        chance = percent(pass_chance(team.size, plan.difficulty, context.settings.moonlight))
        dice = say("ml.dice", count=team.size)
        verdict = say("ml.to_pass", dice=dice, percent=chance) if shown else dice
        parts = team.parts(None, verdict, facts=(*plan.all_facts, *plan.risks))
        charts = (team.chart(),) if shown else ()
        return Report(plan.title, parts, steps=plan.steps, charts=charts)
