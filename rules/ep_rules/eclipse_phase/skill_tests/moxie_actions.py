"""The actions that change Moxie without a roll: going first, and refilling the pool."""

from msgspec import to_builtins

from ep_rules.action import Action, ActionContext, GmAction, Resolution
from ep_rules.bounds import Key
from ep_rules.dice import Dice
from ep_rules.effects import Reset, Set
from ep_rules.phrases import Refusal, say
from ep_rules.report import Part, Report

from ..cards.part_builder import builders_for, resolution_of
from ..cards.rolls import moxie_cost, require_moxie
from ..model.character import MOST_MOXIE, Phase, PhaseRef, Turn, character_of


class GoFirst(Action, frozen=True, tag="ep.go_first"):
    """The actor spends a point of Moxie to go first in this `phase` (EP-MOX-6)."""

    combat: Key
    turn: Turn
    phase: Phase

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        actor, when = context.actors[0], PhaseRef(self.combat, self.turn, self.phase)
        if character_of(actor).first_in == when:
            raise Refusal("already_first", who=actor.who)
        require_moxie(actor)
        effects = (
            moxie_cost("actor0", actor),
            Set("actor0", actor.who, ("first_in",), to_builtins(when), certain=True),
        )
        phrase = say("initiative.first", turn=self.turn, phase=self.phase)
        part = Part("actor0", actor.who, phrase, "good")
        return Resolution(Report(say("moxie.name"), (part,)), effects)


class RefreshMoxie(GmAction, frozen=True, tag="ep.refresh_moxie"):
    """The GM refills the actors' Moxie (EP-MOX-1).

    Any extra point that a resleeving gave for one session is lost (EP-SLV-3).
    """

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        builders = builders_for(context, dice)
        changed = []
        for builder in builders:
            moxie, who = builder.character.moxie, builder.actor.who
            builder.effects.append(
                Reset(builder.key, who, ("moxie", "value"), "max", MOST_MOXIE, in_pool=True)
            )
            builder.verdict = say("clock.moxie_full")
            builder.add_fact(say("clock.moxie", before=moxie.value, now=moxie.max), private=True)
            changed += [builder] * (builder.at_roll.moxie.value != builder.at_roll.moxie.max)
        if not changed:
            raise Refusal("moxie_full")
        parts = tuple(builder.part() for builder in changed)
        return resolution_of(Report(say("clock.refresh"), parts, terse=True), builders)
