"""An action from the tables of hacking, Ego subversion or psi."""

from typing import ClassVar

from ep_rules.action import ActionContext
from ep_rules.bounds import Key
from ep_rules.effects import Set
from ep_rules.moonlight_settings import Score
from ep_rules.phrases import Refusal, say
from ep_rules.report import Fact

from ..checks import Verdict
from ..names import named, titled
from ..special_actions import Art, is_noticed, listed, special_difficulty
from .attempt import Attempt, Sequel, Stakes
from .roles import sole_actor
from .team import muster, require_psychic


class _Deed(Attempt, frozen=True, kw_only=True):
    """With no `deed` it is one that the tables do not list, and `difficulty` may be given."""

    art: ClassVar[Art]

    deed: Key | None = None
    difficulty: Score | None = None

    def _stakes(
        self, context: ActionContext, skill: str, rule: str, *, willing: bool = False
    ) -> Stakes:
        row = listed(self.art, self.deed, context.settings.moonlight)
        if self.deed and row is None:
            raise Refusal("ml.unknown_row")
        difficulty = special_difficulty(self.art, row, willing=willing)
        if row is None and self.difficulty is not None:
            difficulty = self.difficulty
        name = named(row.name) if row else say("ml.deed.unlisted")
        title = titled(f"ml.deed.{self.art}", name)
        return Stakes(title, muster(context, self.draw, skill), difficulty, (rule,))


class Conceal(_Deed, frozen=True, tag="ml.conceal"):
    """ML-HACK-1, ML-HACK-3, ML-SUB-1: the action works either way; the test hides it."""

    art = "intrusion"

    def stakes(self, context: ActionContext) -> Stakes:
        return self._stakes(context, self.draw.skill or "infosec", "ML-HACK-3")

    def sequel(self, context: ActionContext, verdict: Verdict) -> Sequel:
        if not is_noticed(verdict):
            return Sequel([Fact(say("ml.deed.unnoticed"), "good")])
        mark = Set("actor0", sole_actor(context).who, ("noticed",), True)
        return Sequel([Fact(say("ml.deed.noticed"), "bad")], [mark])


class UsePsi(_Deed, frozen=True, tag="ml.psi"):
    """The actor uses psi (ML-PSI-1, ML-PSI-2, ML-PSI-4)."""

    art = "psi"

    willing: bool = False

    def stakes(self, context: ActionContext) -> Stakes:
        # Said before a missing skill, since no choice of skill would help.
        require_psychic(sole_actor(context))
        stakes = self._stakes(context, self.draw.skill, "ML-PSI-4", willing=self.willing)
        stakes.team.require_psi()
        return stakes
