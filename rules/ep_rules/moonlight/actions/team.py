"""A leader and their helpers, who make one test together (ML-COOP-1, ML-COOP-2)."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...action import Scene
from ...dice import Dice
from ...effects import Effect
from ...odds import percent
from ...phrases import Phrase, say
from ...report import Chart, Fact, Part, Series, Term, Tone
from ..checks import RUNGS, pass_chance, rung_name
from ..sheets import VehicleSheet
from ..tables import named
from .hands import Draw, Hand, character, skill_term, sole_actor, take_hand, targeted


@dataclass(frozen=True, slots=True)
class Team:
    """`hands` has only the leader's, unless helpers roll too."""

    hands: tuple[Hand, ...]
    helped_by: tuple[Fact, ...]

    @property
    def leader(self) -> Hand:
        return self.hands[0]

    @property
    def size(self) -> int:
        return sum(hand.pool.size for hand in self.hands)

    @property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(effect for hand in self.hands for effect in hand.effects)

    @property
    def assumes(self) -> set[str]:
        return {rule for hand in self.hands for rule in hand.assumes}

    def successes_each(self, dice: Dice) -> list[int]:
        return [hand.successes(dice) for hand in self.hands]

    def parts(
        self, dice: Dice | None, verdict: Phrase, tone: Tone = "plain", facts: Sequence[Fact] = ()
    ) -> tuple[Part, ...]:
        own = self.leader.part(dice, verdict, tone, (*facts, *self.helped_by))
        return (own, *(hand.part(dice, say("ml.cooperates")) for hand in self.hands[1:]))

    def chart(self) -> Chart:
        rungs = range(len(RUNGS))
        chances = (percent(pass_chance(self.size, rung, self.leader.rules)) for rung in rungs)
        row = Series(say("ml.dice", count=self.size), tuple(chances))
        return Chart(say("ml.chances"), tuple(map(rung_name, rungs)), (row,))


# A card names this many helpers; the pool's working counts them all.
_NAMED_HELPERS = 12


def muster(
    scene: Scene,
    draw: Draw,
    skill: str | Term,
    extras: Sequence[Term] = (),
    *,
    aboard: bool = True,
) -> Team:
    """`skill` is the name of a skill, or the dice of a reputation.

    With `aboard`, a targeted vehicle is one that the test uses.
    """
    rules, leader = scene.table.moonlight, sole_actor(scene)
    found = targeted(scene, VehicleSheet) if aboard else None
    vehicle = found[1] if found else None
    base = skill if isinstance(skill, Term) else skill_term(leader, skill)
    count = len(scene.helpers)
    hands = [
        take_hand(
            "actor0", leader, base, draw, rules, helpers=count, extras=extras, vehicle=vehicle
        )
    ]
    for number, helper in enumerate(scene.helpers):
        sheet = character(helper)
        if rules.cooperation == "sum_successes":
            if isinstance(skill, Term):
                same = (n for n in sheet.reputations.values() if named(n.name) == skill.reason)
                own = Term(skill.reason, next((network.score for network in same), 0))
            else:
                own = skill_term(helper, skill)
            hands.append(take_hand(f"helper{number}", helper, own, Draw(), rules, vehicle=vehicle))
    seen = [helper.who for helper in scene.helpers if not helper.who.hidden][:_NAMED_HELPERS]
    return Team(tuple(hands), tuple(Fact(say("ml.helped_by", who=who)) for who in seen))
