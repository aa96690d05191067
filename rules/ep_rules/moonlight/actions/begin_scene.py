"""The action that starts a new scene or a new scenario."""

from typing import Literal

from ep_rules.action import ActionContext, GmAction, Resolution
from ep_rules.dice import Dice
from ep_rules.effects import Effect, Reset
from ep_rules.phrases import say
from ep_rules.report import Part, Report

from .roles import character


class BeginScene(GmAction, frozen=True, tag="ml.begin"):
    """The GM starts a scene, so that each trait's next use is free again (ML-TRAIT-1).

    If `span` is a scenario, the count of attempts on reputations also restarts (ML-REP-9).
    """

    span: Literal["scene", "scenario"] = "scene"

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        parts = []
        effects: list[Effect] = []
        for key, actor in context.slotted_actors():
            effects += [
                Reset(key, actor.who, ("traits", name, "uses"), in_entry=True)
                for name in character(actor).traits
            ]
            if self.span == "scenario":
                effects.append(Reset(key, actor.who, ("attempts",)))
            # Naming an NPC would tell the players of someone whom they may not have met.
            if not actor.who.npc:
                parts.append(Part(key, actor.who, say("ml.begin.fresh"), "good"))
        headline = say(f"ml.begin.told.{self.span}")
        report = Report(say(f"ml.begin.{self.span}"), tuple(parts), (headline,), terse=True)
        return Resolution(report, tuple(effects))
