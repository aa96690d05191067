"""A skill or aptitude test: alone, helped, opposed, or for a whole group at once."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...action import Action, Actor, Resolution, Scene
from ...bounds import Record
from ...dice import Dice
from ...phrases import Phrase, Refusal, say
from ...report import Fact, Part, Report, Step
from ..checks import TargetNumber, success_chance, winning_chance
from ..circumstances import PRACTISED, Circumstances
from ..moxie import Spend, ignore_modifiers, moxie_pool
from ..sheet import character_of
from ..skills import basis_name, skill_rule
from ..statuses import helplessness
from ..tables import PROFILES, Basis
from ..targets import action_target
from .contest import Contest, Contestant
from .rolls import answered, moxie_costs, percent, roll_d100, target_line


class Opposition(Record, frozen=True):
    """What the targets roll. A `variable` test reports who succeeded, without a winner."""

    basis: Basis
    circumstances: Circumstances = Circumstances()
    variable: bool = False


@dataclass(frozen=True, slots=True)
class _Entrant:
    """Someone in the test: `stake` is their target number, or why they do not roll."""

    key: str
    actor: Actor
    stake: TargetNumber | Phrase


class RollTest(Action, frozen=True, tag="ep.test"):
    """With no `opposition`, targets oppose a skill that is usually opposed, and no other."""

    basis: Basis
    circumstances: Circumstances = Circumstances()
    opposition: Opposition | None = None
    simple: bool = False
    ignore_modifiers: bool = False

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        opposition = self._opposition(scene)
        rollers, opponents = self._rollers(scene), self._opponents(scene, opposition)

        def rolled(entrant: _Entrant, leads: bool = False) -> Contestant:
            if isinstance(entrant.stake, Phrase):
                return Contestant(entrant.key, entrant.actor, entrant.stake)
            paid = leads and self._pays_moxie(scene, entrant.actor)
            before: Spend | None = "ignore_modifiers" if paid else None
            roll = roll_d100(scene, dice, f"{entrant.key}.roll", entrant.stake, before=before)
            return Contestant(entrant.key, entrant.actor, roll)

        contest = Contest(
            rollers=tuple(rolled(each, leads=True) for each in rollers),
            opponents=tuple(map(rolled, opponents)),
            profile=PROFILES[scene.table.profile],
            declared=self.circumstances,
            simple=self.simple,
            variable=opposition is not None and opposition.variable,
        )
        everyone = (*contest.rollers, *contest.opponents)
        costs = tuple(
            cost
            for each in everyone
            if each.roll is not None
            for cost in moxie_costs(each.key, each.actor, [each.roll])
        )
        report = Report(self._title(scene, opposition), contest.parts(), contest.headlines())
        return Resolution(report, costs, answered(each.roll for each in everyone))

    def forecast(self, scene: Scene) -> Report:
        opposition = self._opposition(scene)
        compared = opposition is not None and not opposition.variable and scene.table.odds == "full"
        opponents = self._opponents(scene, opposition) if compared else []
        parts = tuple(self._forecast(scene, each, opponents) for each in self._rollers(scene))
        return Report(self._title(scene, opposition), parts)

    def _forecast(self, scene: Scene, roller: _Entrant, opponents: list[_Entrant]) -> Part:
        target = roller.stake
        if isinstance(target, Phrase):
            return Part(roller.key, roller.actor.who, target)
        if scene.table.odds == "none":
            verdict = say("forecast.target", target=target.value)
        else:
            verdict = say("forecast.chance", percent=percent(success_chance(target.value)))
        return Part(
            roller.key,
            roller.actor.who,
            verdict,
            facts=tuple(self._advice(scene, target, opponents)),
            steps=(Step(target.terms, target_line(target)),),
        )

    def _advice(
        self, scene: Scene, target: TargetNumber, opponents: list[_Entrant]
    ) -> Iterator[Fact]:
        for other in opponents:
            against = other.stake.value if isinstance(other.stake, TargetNumber) else None
            chance = percent(winning_chance(target.value, against, PROFILES[scene.table.profile]))
            yield Fact(say("forecast.winning", percent=chance, opponent=other.actor.who))
        if scene.targets:
            return
        if self.circumstances.extra_min and target.value > 99:  # EP-TEST-13
            yield Fact(say("forecast.no_need"))
        elif self.simple and self.basis.skill and target.base.value >= PRACTISED:  # EP-TEST-17
            yield Fact(say("forecast.routine"))

    def _opposition(self, scene: Scene) -> Opposition | None:
        if not scene.targets:
            return None
        rule = skill_rule(self.basis.skill or "")
        usual = Opposition(rule.opposed_by) if rule and rule.opposed_by else None
        opposition = self.opposition or usual
        if opposition is not None and len(scene.actors) > 1 and len(scene.targets) > 1:
            raise Refusal("many_against_many")
        return opposition

    def _title(self, scene: Scene, opposition: Opposition | None) -> Phrase:
        name = basis_name(character_of(scene.actors[0]), self.basis)
        if opposition is None:
            return name
        other = basis_name(character_of(scene.targets[0]), opposition.basis)
        return say("test.against", basis=name, opposition=other)

    def _target(self, scene: Scene, actor: Actor) -> TargetNumber:
        helpers = [helper.who for helper in scene.helpers if helper.who.uuid != actor.who.uuid]
        profile = PROFILES[scene.table.profile]
        return action_target(character_of(actor), self.basis, self.circumstances, profile, helpers)

    def _pays_moxie(self, scene: Scene, actor: Actor) -> bool:
        """A point is not taken when it would leave the target number as it is."""
        if not self.ignore_modifiers:
            return False
        target = self._target(scene, actor)
        if ignore_modifiers(target, PROFILES[scene.table.profile]).value == target.value:
            return False
        if moxie_pool(character_of(actor)) == 0:
            raise Refusal("cannot_pay", who=actor.who, resource=say("moxie.name"))
        return True

    def _rollers(self, scene: Scene) -> list[_Entrant]:
        def stake(actor: Actor) -> TargetNumber | Phrase:
            try:
                target = self._target(scene, actor)
            except Refusal as refusal:
                # One member who lacks the skill does not stop the group.
                if len(scene.actors) == 1 or refusal.code not in _UNTRAINED:
                    raise
                return say("test.untrained")
            if self._pays_moxie(scene, actor):
                return ignore_modifiers(target, PROFILES[scene.table.profile])
            return target

        return [_Entrant(f"actor{n}", each, stake(each)) for n, each in enumerate(scene.actors)]

    def _opponents(self, scene: Scene, opposition: Opposition | None) -> list[_Entrant]:
        if opposition is None:
            return []

        def stake(actor: Actor) -> TargetNumber | Phrase:
            character = character_of(actor)
            if helplessness(character):  # EP-ATK-2
                return say("test.helpless")
            profile = PROFILES[scene.table.profile]
            try:
                return action_target(character, opposition.basis, opposition.circumstances, profile)
            except Refusal as refusal:
                if refusal.code not in _UNTRAINED:
                    raise
                return say("test.untrained")

        return [_Entrant(key, each, stake(each)) for key, each in scene.slotted_targets()]


_UNTRAINED = ("cannot_default", "ai_cannot_default", "unknown_skill")
