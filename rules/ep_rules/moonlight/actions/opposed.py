"""Two pools against each other (ML-OPP-1, ML-OPP-2)."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from ...action import Action, Resolution, Scene
from ...dice import Dice
from ...odds import percent
from ...phrases import Phrase, say
from ...report import Fact, Part, Report, Term, Tone
from ..assumptions import assumed
from ..checks import Camp, oppose, win_chance
from ..names import titled
from .draws import Draw, Lead
from .hands import Hand, skill_term, take_hand
from .roles import aboard, character, opponent, sole_actor
from .team import Team, muster


class Duel(Struct, frozen=True):
    """The roller's team is side `a`."""

    title: Phrase
    team: Team
    foe: Hand
    assumes: tuple[str, ...] = ()

    def successes(self, dice: Dice) -> tuple[int, int]:
        return sum(self.team.successes_each(dice)), self.foe.successes(dice)

    def resolution(self, dice: Dice, facts: Mapping[Camp, Sequence[Fact]]) -> Resolution:
        a, b = self.successes(dice)
        winner, quality = oppose(a, b)

        def told(side: Camp, successes: int) -> tuple[Phrase, Tone, list[Fact]]:
            own = [Fact(say("ml.successes", count=successes)), *facts.get(side, ())]
            if winner is None:
                return say("ml.verdict.tie"), "plain", own
            if winner == side:
                return say("ml.verdict.wins", quality=quality), "good", own
            return say("ml.verdict.loses"), "bad", own

        parts = (*self.team.parts(dice, *told("a", a)), self.foe.part(dice, *told("b", b)))
        tie = [] if winner else ["ML-OPP-2"]
        notes = assumed((*self.team.assumes, *self.foe.assumes, *self.assumes, *tie))
        effects = (*self.team.effects, *self.foe.effects)
        return Resolution(Report(self.title, parts, notes=notes), effects)

    def forecast(self, scene: Scene) -> Report:
        """Anything about the opponent's pool would tell a player their numbers."""
        verdict = say("ml.dice", count=self.team.size)
        theirs: tuple[Part, ...] = ()
        if scene.table.odds == "full":
            chance = win_chance(self.team.size, self.foe.pool.size, scene.table.moonlight)
            verdict = say("ml.to_win", dice=verdict, percent=percent(chance))
            theirs = (self.foe.part(None, say("ml.dice", count=self.foe.pool.size)),)
        return Report(self.title, (*self.team.parts(None, verdict), *theirs))


class Opposing(Action, frozen=True, kw_only=True):
    draw: Lead = Lead()
    against: Draw = Draw()

    def duel(self, scene: Scene) -> Duel:
        raise NotImplementedError

    def foe_hand(self, scene: Scene, usual_skill: str, extras: Sequence[Term] = ()) -> Hand:
        foe, draw, rules = opponent(scene), self.against, scene.table.moonlight
        skill, vehicle = skill_term(foe, draw.skill or usual_skill), aboard(scene, draw)
        return take_hand("target0", foe, skill, draw, rules, extras=extras, vehicle=vehicle)

    def needs_gm(self) -> bool:
        """A player may say what the opponent rolls, but not spend their traits or Karma."""
        return self.draw.has_ruling or self.against != Draw(self.against.skill)

    def forecast(self, scene: Scene) -> Report:
        return self.duel(scene).forecast(scene)


class OpposePools(Opposing, frozen=True, tag="ml.oppose"):
    """With `psi`, an async is forcing their way into the opponent's Ego."""

    psi: bool = False

    def duel(self, scene: Scene) -> Duel:
        roller, foe, extras = sole_actor(scene), opponent(scene), []
        team = muster(scene, self.draw, self.draw.skill)
        if self.psi:
            team.require_psi()
            # ML-SUB-2, ML-HACK-3.
            extras = [Term(say("ml.term.async"), -1)] if character(foe).is_async else []
        hand = self.foe_hand(scene, self.draw.skill, extras)
        name = skill_term(roller, self.draw.skill).reason
        title = titled("ml.opposition", name)
        return Duel(title, team, hand, ("ML-HACK-3",) if self.psi else ())

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        return self.duel(scene).resolution(dice, {})
