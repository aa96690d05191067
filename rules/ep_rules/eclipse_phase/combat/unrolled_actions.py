"""Complex Actions that need no roll: reloading and full defence."""

from msgspec.structs import replace

from ep_rules.action import Action, ActionContext, Resolution
from ep_rules.bounds import Key
from ep_rules.dice import Dice
from ep_rules.effects import Reset, Set
from ep_rules.phrases import Refusal, say
from ep_rules.report import Fact, Part, Report

from ..cards.part_builder import begin_condition
from ..model.character import character_of
from .wielded_weapon import check_load, wield


class _Unrolled(Action, frozen=True):
    """An action with no dice, so its preview is the same as its card."""

    def resolve_unrolled(self, context: ActionContext) -> Resolution:
        raise NotImplementedError

    def resolve(self, context: ActionContext, dice: Dice) -> Resolution:
        return self.resolve_unrolled(context)

    def forecast(self, context: ActionContext) -> Report:
        return self.resolve_unrolled(context).report


class Reload(_Unrolled, frozen=True, tag="ep.reload"):
    """The actor fills a `weapon` with these types of round (EP-FIRE-5 and 9).

    If both are None, it gets its ordinary rounds.
    """

    weapon: Key
    ammo: Key | None = None
    smart_ammo: Key | None = None

    def resolve_unrolled(self, context: ActionContext) -> Resolution:
        if len(context.actors) > 1:
            raise Refusal("one_attacker")
        (actor,) = context.actors
        wielded = wield(character_of(actor), self.weapon)
        check_load(wielded, self.ammo, self.smart_ammo)
        gear = wielded.gear
        if (gear.spent, gear.ammo, gear.smart_ammo) == (0, self.ammo, self.smart_ammo):
            raise Refusal("already_loaded", weapon=wielded.name)
        path, who = ("gear", wielded.key), actor.who
        effects = (
            Set("actor0", who, (*path, "ammo"), self.ammo, certain=True),
            Set("actor0", who, (*path, "smart_ammo"), self.smart_ammo, certain=True),
            Reset("actor0", who, (*path, "spent"), 0, wielded.weapon.capacity, certain=True),
        )
        facts = (
            Fact(say("attack.rounds", count=wielded.weapon.capacity), private=True),
            *(Fact(say(f"ammo.{n}"), private=True) for n in (self.ammo, self.smart_ammo) if n),
        )
        part = Part("actor0", actor.who, say("reload.done"), facts=facts)
        return Resolution(Report(wielded.name, (part,), brief=True), effects)


class FullDefense(_Unrolled, frozen=True, tag="ep.full_defense"):
    """The actors give up their action to defend (EP-ATK-3)."""

    def resolve_unrolled(self, context: ActionContext) -> Resolution:
        actors = dict(context.slotted_actors())
        parts = (Part(key, a.who, say("defense.braced"), "good") for key, a in actors.items())
        effects = (
            replace(begin_condition(key, a, "full_defense"), certain=True)
            for key, a in actors.items()
        )
        report = Report(say("status.full_defense"), tuple(parts), brief=True)
        return Resolution(report, tuple(effects))
