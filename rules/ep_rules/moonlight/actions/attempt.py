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
from .draws import Lead
from .team import Team


class Stakes(Struct, frozen=True):
    """ML-TEST-1: what is settled before the roll. `steps` explain a computed difficulty.

    `risks` are told by the preview alone.
    """

    title: Phrase
    team: Team
    difficulty: int
    assumes: tuple[str, ...] = ()
    steps: Steps = ()
    facts: tuple[Fact, ...] = ()
    risks: tuple[Fact, ...] = ()

    @property
    def told(self) -> tuple[Fact, ...]:
        against = say("ml.against", rung=rung_name(self.difficulty), needed=self.difficulty)
        return (Fact(against), *self.facts)


class Sequel(Struct):
    """What follows from a verdict."""

    facts: list[Fact] = []
    effects: list[Effect] = []
    parts: list[Part] = []
    headlines: list[Phrase] = []
    held: bool = False


class Attempt(Action, frozen=True, kw_only=True):
    draw: Lead = Lead()

    def stakes(self, context: ActionContext) -> Stakes:
        raise NotImplementedError

    def sequel(self, context: ActionContext, verdict: Verdict) -> Sequel:
        return Sequel()

    def needs_gm(self) -> bool:
        return self.draw.has_ruling

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        stakes = self.stakes(context)
        team = stakes.team
        verdict = judge(team.successes_each(dice), stakes.difficulty)
        sequel = self.sequel(context, verdict)
        facts = (Fact(say("ml.successes", count=verdict.successes)), *stakes.told, *sequel.facts)
        parts = team.parts(dice, verdict.phrase, "good" if verdict.passed else "bad", facts)
        ladder = ["ML-DIFF-3"] if stakes.difficulty > EASY else []
        report = Report(
            stakes.title,
            (*parts, *sequel.parts),
            tuple(sequel.headlines),
            stakes.steps,
            notes=assumed((*team.assumes, *stakes.assumes, *ladder)),
        )
        return Resolution(report, (*team.effects, *sequel.effects), held=sequel.held)

    def forecast(self, context: ActionContext) -> Report:
        stakes = self.stakes(context)
        team, shown = stakes.team, context.settings.odds != "none"
        chance = percent(pass_chance(team.size, stakes.difficulty, context.settings.moonlight))
        dice = say("ml.dice", count=team.size)
        verdict = say("ml.to_pass", dice=dice, percent=chance) if shown else dice
        parts = team.parts(None, verdict, facts=(*stakes.told, *stakes.risks))
        charts = (team.chart(),) if shown else ()
        return Report(stakes.title, parts, steps=stakes.steps, charts=charts)
