"""The ordinary test of a skill against a difficulty, alone or as part of a challenge."""

from ep_rules.action import ActionContext
from ep_rules.effects import Add
from ep_rules.moonlight_settings import Score
from ep_rules.phrases import Phrase, say
from ep_rules.report import Fact, Part, Term, Tone

from ..challenges import FATAL_ACCIDENTS, ChallengeSheet, Stage
from ..checks import AVERAGE, Verdict
from ..names import titled
from .actor_pool import skill_term
from .attempt import Attempt, AttemptPlan, Consequences
from .roles import challenge_in, sole_actor
from .team import build_team

_TONES: dict[str, Tone] = {"open": "plain", "won": "good", "lost": "bad"}


def _gains(before: ChallengeSheet, after: ChallengeSheet, spent: int) -> list[tuple[str, int]]:
    """Return the challenge's counter that a test has raised, if any, and by how much."""
    gains = {
        "advances": after.advances - before.advances,
        "accidents": after.accidents - before.accidents,
        "bonus_dice": after.bonus_dice - before.bonus_dice + spent,
    }
    return [(counter, gain) for counter, gain in gains.items() if gain]


def _gain_phrase(gains: list[tuple[str, int]]) -> Phrase:
    phrases = (say(f"ml.challenge.gained.{counter}", count=gain) for counter, gain in gains)
    return next(phrases, say("ml.challenge.unchanged"))


class RollPool(Attempt, frozen=True, tag="ml.test"):
    """The actor tests a skill against a `difficulty` (ML-TEST-1).

    With a `stage`, the test is part of the targeted challenge, and the GM may give an `award` in
    place of the usual advances or bonus dice (ML-CHAL-5).
    """

    difficulty: Score = AVERAGE
    stage: Stage | None = None
    award: Score | None = None

    def needs_gm(self) -> bool:
        return super().needs_gm() or self.award is not None

    def plan(self, context: ActionContext) -> AttemptPlan:
        skill = skill_term(sole_actor(context), self.draw.skill).reason
        if self.stage is None:
            return AttemptPlan(
                skill, build_team(context, self.draw, self.draw.skill), self.difficulty
            )
        before = challenge_in(context)[1]
        banked = Term(say("ml.challenge.bonus_dice"), before.dice_for(self.stage))
        team = build_team(context, self.draw, self.draw.skill, [banked])
        ends = (before.after(self.stage, self.difficulty, won, self.award) for won in (True, False))
        passed, failed = (_gain_phrase(_gains(before, after, banked.value)) for after in ends)
        risks = (
            Fact(say("ml.challenge.if_passed", gain=passed), "good"),
            Fact(say("ml.challenge.if_failed", gain=failed), "bad"),
        )
        title = titled(f"ml.challenge.{self.stage}", skill)
        return AttemptPlan(title, team, self.difficulty, ("ML-CHAL-5",), risks=risks)

    def consequences(self, context: ActionContext, verdict: Verdict) -> Consequences:
        if self.stage is None:
            return Consequences()
        actor = challenge_in(context)[0].at_apply
        before = actor.sheet
        assert isinstance(before, ChallengeSheet)
        after = before.after(self.stage, self.difficulty, verdict.passed, self.award)
        consequences, who, spent = Consequences(), actor.who, before.dice_for(self.stage)
        if spent:
            consequences.effects.append(
                Add("challenge", who, ("bonus_dice",), -spent, certain=True)
            )
        gains = _gains(before, after, spent)
        consequences.effects += [Add("challenge", who, (counter,), gain) for counter, gain in gains]
        counts = (
            Fact(say("ml.challenge.advanced", done=after.advances, limit=after.required)),
            Fact(say("ml.challenge.mishaps", done=after.accidents, limit=FATAL_ACCIDENTS)),
        )
        tone = _TONES[after.status]
        consequences.parts.append(Part("challenge", who, _gain_phrase(gains), tone, facts=counts))
        if after.status != "open" and "challenge" not in context.exempt:
            consequences.headlines.append(say(f"ml.challenge.status.{after.status}"))
        return consequences
