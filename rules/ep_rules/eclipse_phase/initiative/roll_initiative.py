"""Rolling initiative (EP-INIT)."""

import msgspec

from ep_rules.action import Action, ActionContext, Actor, Resolution
from ep_rules.bounds import Key
from ep_rules.dice import Dice
from ep_rules.effects import Set
from ep_rules.phrases import Refusal, say
from ep_rules.report import Fact, Part, Report

from ..core.checks import reading
from ..model.character import Initiative, Turn, character_of
from ..model.tables import profile_of
from .scores import current_roll, is_critical, score


class RollInitiative(Action, frozen=True, tag="ep.initiative"):
    """The actors roll initiative for this `turn` of a `combat` (EP-INIT-1).

    Anyone who has already rolled for that turn is left out, unless `again` is set.
    """

    combat: Key
    turn: Turn
    again: bool = False

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        rolls = [
            self._roll(context, dice, key, actor)
            for key, actor in context.slotted_actors()
            if self.again
            or current_roll(character_of(actor), context.settings, self.combat, self.turn) is None
        ]
        if not rolls:
            raise Refusal("already_rolled")
        rolls.sort(key=lambda roll: roll[0], reverse=True)
        title = say("initiative.title", turn=self.turn)
        report = Report(title, tuple(part for _, part, _ in rolls), terse=True)
        return Resolution(report, tuple(effect for _, _, effect in rolls))

    def _roll(
        self, context: ActionContext, dice: Dice, key: str, actor: Actor
    ) -> tuple[tuple[bool, int], Part, Set]:
        """Roll for one actor. Returns a key to sort by, their row and the effect."""
        character, profile = character_of(actor), profile_of(context)
        die = dice.roll(f"{key}.initiative", profile.initiative_die)
        rolled = Initiative(
            self.combat,
            self.turn,
            reading(die),
            ambushed="ambushed" in character.condition_kinds,
            serial=character.initiative.serial % 1_000_000 + 1,
        )
        result = score(character, rolled, profile, wounds=context.settings.initiative != "once")
        critical = is_critical(rolled, profile)
        part = Part(
            key,
            actor.who,
            say("initiative.score", score=result.value),
            facts=(Fact(say("initiative.critical"), "good"),) if critical else (),
            steps=(result.step(say("initiative.sum"), (die,)),),
        )
        effect = Set(key, actor.who, ("initiative",), msgspec.to_builtins(rolled), certain=True)
        return (critical, result.value), part, effect
