"""A skill against a difficulty, by itself or as part of a challenge."""

from ep_rules.action import ActionContext
from ep_rules.effects import Add
from ep_rules.moonlight_settings import Score
from ep_rules.phrases import Phrase, say
from ep_rules.report import Fact, Part, Term, Tone

from ..challenges import FATAL_ACCIDENTS, ChallengeSheet, Stage
from ..checks import AVERAGE, Verdict
from ..names import titled
from .attempt import Attempt, Sequel, Stakes
from .hands import skill_term
from .roles import challenge_in, sole_actor
from .team import muster

_TONES: dict[str, Tone] = {"open": "plain", "won": "good", "lost": "bad"}


def _gains(before: ChallengeSheet, after: ChallengeSheet, spent: int) -> list[tuple[str, int]]:
    """The counter that a test has raised, if any, and by how much."""
    gains = {
        "advances": after.advances - before.advances,
        "accidents": after.accidents - before.accidents,
        "bonus_dice": after.bonus_dice - before.bonus_dice + spent,
    }
    return [(counter, gain) for counter, gain in gains.items() if gain]


def _told(gains: list[tuple[str, int]]) -> Phrase:
    told = (say(f"ml.challenge.gained.{counter}", count=gain) for counter, gain in gains)
    return next(told, say("ml.challenge.unchanged"))


class RollPool(Attempt, frozen=True, tag="ml.test"):
    """With a `stage`, a challenge is among the targets. `award` is the GM's own (ML-CHAL-5)."""

    difficulty: Score = AVERAGE
    stage: Stage | None = None
    award: Score | None = None

    def needs_gm(self) -> bool:
        return super().needs_gm() or self.award is not None

    def stakes(self, context: ActionContext) -> Stakes:
        skill = skill_term(sole_actor(context), self.draw.skill).reason
        if self.stage is None:
            return Stakes(skill, muster(context, self.draw, self.draw.skill), self.difficulty)
        before = challenge_in(context)[1]
        banked = Term(say("ml.challenge.bonus_dice"), before.dice_for(self.stage))
        team = muster(context, self.draw, self.draw.skill, [banked])
        ends = (before.after(self.stage, self.difficulty, won, self.award) for won in (True, False))
        passed, failed = (_told(_gains(before, after, banked.value)) for after in ends)
        risks = (
            Fact(say("ml.challenge.if_passed", gain=passed), "good"),
            Fact(say("ml.challenge.if_failed", gain=failed), "bad"),
        )
        title = titled(f"ml.challenge.{self.stage}", skill)
        return Stakes(title, team, self.difficulty, ("ML-CHAL-5",), risks=risks)

    def sequel(self, context: ActionContext, verdict: Verdict) -> Sequel:
        if self.stage is None:
            return Sequel()
        actor = challenge_in(context)[0].landing
        before = actor.sheet
        assert isinstance(before, ChallengeSheet)
        after = before.after(self.stage, self.difficulty, verdict.passed, self.award)
        sequel, who, spent = Sequel(), actor.who, before.dice_for(self.stage)
        if spent:
            sequel.effects.append(Add("challenge", who, ("bonus_dice",), -spent, certain=True))
        gains = _gains(before, after, spent)
        sequel.effects += [Add("challenge", who, (counter,), gain) for counter, gain in gains]
        counts = (
            Fact(say("ml.challenge.advanced", done=after.advances, limit=after.required)),
            Fact(say("ml.challenge.mishaps", done=after.accidents, limit=FATAL_ACCIDENTS)),
        )
        tone = _TONES[after.status]
        sequel.parts.append(Part("challenge", who, _told(gains), tone, facts=counts))
        if after.status != "open" and "challenge" not in context.exempt:
            sequel.headlines.append(say(f"ml.challenge.status.{after.status}"))
        return sequel
