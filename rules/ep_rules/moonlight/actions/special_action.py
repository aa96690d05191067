"""The actions for hacking, Ego subversion and psi, whose difficulties come from a table."""

from typing import ClassVar

from ep_rules.action import ActionContext
from ep_rules.bounds import Key
from ep_rules.effects import Set
from ep_rules.moonlight_settings import Score
from ep_rules.phrases import Refusal, say
from ep_rules.report import Fact

from ..checks import Verdict
from ..names import named, titled
from ..special_actions import INTRUSION_SKILL, Discipline, is_noticed, listed, special_difficulty
from .attempt import Attempt, AttemptPlan, Consequences
from .roles import sole_actor
from .team import build_team, require_psychic


class _SpecialAction(Attempt, frozen=True, kw_only=True):
    """`deed` is a key of the book's table. Without one, `difficulty` may be given."""

    discipline: ClassVar[Discipline]

    deed: Key | None = None
    difficulty: Score | None = None

    def _plan(
        self, context: ActionContext, skill: str, rule: str, *, willing: bool = False
    ) -> AttemptPlan:
        row = listed(self.discipline, self.deed, context.settings.moonlight)
        if self.deed and row is None:
            raise Refusal("ml.unknown_row")
        difficulty = special_difficulty(self.discipline, row, willing=willing)
        if row is None and self.difficulty is not None:
            difficulty = self.difficulty
        name = named(row.name) if row else say("ml.deed.unlisted")
        title = titled(f"ml.deed.{self.discipline}", name)
        return AttemptPlan(title, build_team(context, self.draw, skill), difficulty, (rule,))


class Conceal(_SpecialAction, frozen=True, tag="ml.conceal"):
    """The actor tries to go unnoticed while hacking or subverting an Ego.

    The action itself works either way (ML-HACK-1, ML-HACK-3, ML-SUB-1).
    """

    discipline = "intrusion"

    def plan(self, context: ActionContext) -> AttemptPlan:
        return self._plan(context, self.draw.skill or INTRUSION_SKILL, "ML-HACK-3")

    def consequences(self, context: ActionContext, verdict: Verdict) -> Consequences:
        if not is_noticed(verdict):
            return Consequences([Fact(say("ml.deed.unnoticed"), "good")])
        mark = Set("actor0", sole_actor(context).who, ("noticed",), True)
        return Consequences([Fact(say("ml.deed.noticed"), "bad")], [mark])


class UsePsi(_SpecialAction, frozen=True, tag="ml.psi"):
    """The actor uses psi (ML-PSI-1, ML-PSI-2, ML-PSI-4)."""

    discipline = "psi"

    willing: bool = False

    def plan(self, context: ActionContext) -> AttemptPlan:
        # Check this before the skill, since no choice of skill would help.
        require_psychic(sole_actor(context))
        plan = self._plan(context, self.draw.skill, "ML-PSI-4", willing=self.willing)
        plan.team.require_psi()
        return plan
