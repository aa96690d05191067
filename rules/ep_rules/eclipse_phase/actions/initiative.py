"""Rolling initiative, spending Moxie to go first, and the end of surprise."""

import msgspec
from msgspec.structs import replace

from ...action import Action, Actor, Resolution, Scene
from ...bounds import Key
from ...dice import Dice
from ...effects import Add, Set
from ...phrases import Refusal, say
from ...report import Fact, Part, Report, Step, Term
from ..character import Chance, Initiative, Phase, Turn
from ..checks import reading
from ..initiative import current_roll, is_critical, score
from ..moxie import moxie_pool
from ..sheet import character_of
from ..tables import PROFILES
from .harm import end


class RollInitiative(Action, frozen=True, tag="ep.initiative"):
    """EP-INIT-1. Whoever has already rolled for this turn is left out, unless it is `again`."""

    combat: Key
    turn: Turn
    again: bool = False

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        rolls = [
            self._roll(scene, dice, f"actor{n}", actor)
            for n, actor in enumerate(scene.actors)
            if self.again
            or current_roll(character_of(actor), scene.table, self.combat, self.turn) is None
        ]
        if not rolls:
            raise Refusal("already_rolled")
        rolls.sort(key=lambda roll: roll[0], reverse=True)
        title = say("initiative.title", turn=self.turn)
        report = Report(title, tuple(part for _, part, _ in rolls), terse=True)
        return Resolution(report, tuple(effect for _, _, effect in rolls))

    def _roll(
        self, scene: Scene, dice: Dice, key: str, actor: Actor
    ) -> tuple[tuple[bool, int], Part, Set]:
        character, profile = character_of(actor), PROFILES[scene.table.profile]
        die = dice.roll(f"{key}.initiative", profile.initiative_die)
        rolled = Initiative(
            self.combat,
            self.turn,
            reading(die),
            ambushed="ambushed" in character.suffers,
            serial=character.initiative.serial % 1_000_000 + 1,
        )
        worked = score(character, rolled, profile, wounds=scene.table.initiative != "once")
        critical = is_critical(rolled, profile)
        part = Part(
            key,
            actor.who,
            say("initiative.score", score=worked.value),
            facts=(Fact(say("initiative.critical"), "good"),) if critical else (),
            steps=(Step(worked.terms, Term(say("initiative.sum"), worked.value), dice=(die,)),),
        )
        effect = Set(key, actor.who, ("initiative",), msgspec.to_builtins(rolled), certain=True)
        return (critical, worked.value), part, effect


class GoFirst(Action, frozen=True, tag="ep.go_first"):
    """A point of Moxie puts the actor first in this phase (EP-MOX-6)."""

    combat: Key
    turn: Turn
    phase: Phase

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        actor, chance = scene.actors[0], Chance(self.combat, self.turn, self.phase)
        character, moxie = character_of(actor), say("moxie.name")
        if character.first_in == chance:
            raise Refusal("already_first", who=actor.who)
        if moxie_pool(character) == 0:
            raise Refusal("cannot_pay", who=actor.who, resource=moxie)
        effects = (
            Add("actor0", actor.who, ("moxie", "value"), -1, ("moxie", "max"), moxie),
            Set("actor0", actor.who, ("first_in",), msgspec.to_builtins(chance), certain=True),
        )
        told = say("initiative.first", turn=self.turn, phase=self.phase)
        return Resolution(Report(moxie, (Part("actor0", actor.who, told, "good"),)), effects)


class EndSurprise(Action, frozen=True, tag="ep.end_surprise"):
    """Surprise lasts one phase (EP-INIT-4 and 5)."""

    def resolve(self, scene: Scene, dice: Dice) -> Resolution:
        cast = {f"actor{n}": actor for n, actor in enumerate(scene.actors)}
        effects = tuple(
            replace(effect, certain=True)
            for key, actor in cast.items()
            for effect in (*end(key, actor, "surprised"), *end(key, actor, "ambushed"))
        )
        if not effects:
            raise Refusal("nothing_to_tick")
        ready = dict.fromkeys(effect.part for effect in effects)
        parts = tuple(Part(key, cast[key].who, say("ambush.ready"), "good") for key in ready)
        return Resolution(Report(say("ambush.over"), parts, terse=True), effects)
