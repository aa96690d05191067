"""Opposed tests, in which the pool with more successes wins (ML-OPP-1, ML-OPP-2)."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ep_rules.action import Action, ActionContext, Actor, Resolution
from ep_rules.dice import Dice
from ep_rules.odds import percent
from ep_rules.phrases import Phrase, say
from ep_rules.report import Fact, Offer, Part, Report, Term, Tone

from ..assumptions import assumed
from ..checks import Side, oppose, win_chance
from ..names import skill_name, titled
from .actor_pool import ActorPool, build_actor_pool, require_able, skill_term
from .choices import LeaderChoices, PoolChoices
from .roles import character, opponent, sole_actor, vehicle_used
from .team import Team, build_team

_THEIR_SKILL = "target0.skill"
_NO_SKILL = "no_skill"


def unskilled(actor_pool: ActorPool) -> tuple[Fact, ...]:
    """Return a warning if the skill has no dice, since the owner did not choose this roll."""
    skill = actor_pool.pool.terms[0]
    return () if skill.value else (Fact(say("ml.unskilled", skill=skill.reason), "bad", True),)


class OpposedTest(Struct, frozen=True):
    """Two pools that are ready to roll. The `team` is side "a", and the `opponent` side "b"."""

    title: Phrase
    team: Team
    opponent: ActorPool
    assumes: tuple[str, ...] = ()

    def successes(self, dice: Dice) -> tuple[int, int]:
        return sum(self.team.successes_each(dice)), self.opponent.successes(dice)

    def resolution(self, dice: Dice, facts: Mapping[Side, Sequence[Fact]]) -> Resolution:
        """Roll both sides and build the result, with extra `facts` for either side's row."""
        a, b = self.successes(dice)
        winner, quality = oppose(a, b)

        def outcome(side: Side, successes: int) -> tuple[Phrase, Tone, list[Fact]]:
            own = [Fact(say("ml.successes", count=successes)), *facts.get(side, ())]
            if winner is None:
                return say("ml.verdict.tie"), "plain", own
            if winner == side:
                return say("ml.verdict.wins", quality=quality), "good", own
            return say("ml.verdict.loses"), "bad", own

        verdict, tone, theirs = outcome("b", b)
        foe = self.opponent.part(dice, verdict, tone, (*theirs, *unskilled(self.opponent)))
        parts = (*self.team.parts(dice, *outcome("a", a)), foe)
        tie = [] if winner else ["ML-OPP-2"]
        notes = assumed((*self.team.assumes, *self.opponent.assumes, *self.assumes, *tie))
        effects = (*self.team.effects, *self.opponent.effects)
        return Resolution(Report(self.title, parts, notes=notes), effects)

    def forecast(self, context: ActionContext) -> Report:
        """Build the preview. It shows the opponent's pool only if the world shows full odds."""
        verdict = say("ml.dice", count=self.team.size)
        theirs: tuple[Part, ...] = ()
        if context.settings.odds == "full":
            chance = win_chance(self.team.size, self.opponent.pool.size, context.settings.moonlight)
            verdict = say("ml.to_win", dice=verdict, percent=percent(chance))
            size = say("ml.dice", count=self.opponent.pool.size)
            theirs = (self.opponent.part(None, size, facts=unskilled(self.opponent)),)
        return Report(self.title, (*self.team.parts(None, verdict), *theirs))


class Opposing(Action, frozen=True, kw_only=True):
    """The base of opposed actions. `draw` is the actor's pool, and `against` the opponent's."""

    draw: LeaderChoices = LeaderChoices()
    against: PoolChoices = PoolChoices()

    def opponent_pool(
        self, context: ActionContext, name: str, extras: Sequence[Term] = ()
    ) -> ActorPool:
        foe, choices, rules = opponent(context), self.against, context.settings.moonlight
        skill, vehicle = skill_term(foe, name), vehicle_used(context, choices)
        return build_actor_pool(
            "target0", foe, skill, choices, rules, extras=extras, vehicle=vehicle
        )

    def needs_gm(self) -> bool:
        """A player may say what the opponent rolls, but not spend their traits or Karma."""
        return self.draw.has_ruling or self.against != PoolChoices(self.against.skill)


def _skill_choices(foe: Actor, wanted: str) -> dict[str, str]:
    """Return the skills that the opponent may choose from, best first, by their answer's key."""
    sheet = character(foe)
    ranked = sorted(sheet.skills.items(), key=lambda entry: -entry[1].score)
    own = {key: skill.name for key, skill in ranked if skill.name and skill.score}
    return own if sheet.skill(wanted).score else own | {_NO_SKILL: wanted}


class OpposePools(Opposing, frozen=True, tag="ml.oppose"):
    """The actor makes an opposed test against the targeted character (ML-OPP-1).

    The opponent rolls the skill of `against`, or else the same one as the actor. If they lack it,
    or with `their_choice`, the card asks which of their own they roll. With `psi`, an async is
    forcing their way into the opponent's Ego.
    """

    psi: bool = False
    their_choice: bool = False

    def _settled_skill(self, foe: Actor) -> str | None:
        """Return the skill that the opponent rolls, or None if they must be asked."""
        sheet, wanted = character(foe), self.against.skill or self.draw.skill
        if self.against.skill and sheet.has_skill(wanted):
            return wanted
        if sheet.skill(wanted).score and not self.their_choice:
            return wanted
        return None if _skill_choices(foe, wanted).keys() - {_NO_SKILL} else wanted

    def _team(self, context: ActionContext) -> tuple[Phrase, Team]:
        """Return the card's title and the actor's side."""
        team = build_team(context, self.draw, self.draw.skill)
        if self.psi:
            team.require_psi()
        require_able(opponent(context), context.settings.moonlight)
        skill = skill_term(sole_actor(context), self.draw.skill).reason
        return titled("ml.opposition", skill), team

    def _opposed_test(self, context: ActionContext, skill: str) -> OpposedTest:
        # An async resists another async with one die less (ML-SUB-2, ML-HACK-3).
        weakened = self.psi and character(opponent(context)).is_async
        extras = [Term(say("ml.term.async"), -1)] if weakened else []
        assumes = ("ML-HACK-3",) if self.psi else ()
        return OpposedTest(
            *self._team(context), self.opponent_pool(context, skill, extras), assumes
        )

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        (title, team), foe = self._team(context), opponent(context)
        if skill := self._settled_skill(foe):
            return self._opposed_test(context, skill).resolution(dice, {})
        choices = _skill_choices(foe, self.against.skill or self.draw.skill)
        if skill := choices.get(context.answers.get(_THEIR_SKILL, "")):
            resolution = self._opposed_test(context, skill).resolution(dice, {})
            return replace(resolution, answered=frozenset([_THEIR_SKILL]))
        scores = {choice: character(foe).skill(name) for choice, name in choices.items()}
        offers = tuple(
            Offer(_THEIR_SKILL, choice, skill_name(each.name), say("ml.dice", count=each.score))
            for choice, each in scores.items()
        )
        asked = Part("target0", foe.who, say("ml.choosing"), offers=offers, awaited=True)
        own = team.parts(dice, say("ml.successes", count=sum(team.successes_each(dice))))
        return Resolution(Report(title, (*own, asked), notes=assumed(team.assumes)), team.effects)

    def forecast(self, context: ActionContext) -> Report:
        (title, team), foe = self._team(context), opponent(context)
        if skill := self._settled_skill(foe):
            return self._opposed_test(context, skill).forecast(context)
        own = team.parts(None, say("ml.dice", count=team.size))
        asked = Part("target0", foe.who, say("ml.will_choose"))
        return Report(title, (*own, asked) if context.settings.odds == "full" else own)
