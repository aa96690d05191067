"""A test that the GM calls for, and that each player rolls from the card."""

from ep_rules.action import ActionContext, Actor
from ep_rules.phrases import say
from ep_rules.report import Offer, Part

from ..cards.previews import chance
from ..cards.rolls import TargetWithMoxie, target_with_moxie
from ..core.checks import TargetNumber
from ..core.moxie import ignore_modifiers, moxie_pool
from ..model.character import character_of
from ..model.tables import profile_of


class CalledTest:
    """Tracks which players have yet to roll a test that the GM called for.

    `waiting` holds the row, with its Roll button, of each such player. NPCs roll at once, as does
    everyone if the test is not `called`.
    """

    def __init__(self, context: ActionContext, called: bool) -> None:
        self._context, self._called = context, called
        self.waiting: dict[str, Part] = {}
        self.answered: frozenset[str] = frozenset()

    def roll_target(
        self, key: str, actor: Actor, target: TargetNumber, *, moxie: bool
    ) -> TargetWithMoxie:
        """Return the actor's target number, and add them to `waiting` if they must be asked."""
        context, slot = self._context, f"{key}.call"
        answer = context.answers.get(slot)
        if answer is not None:
            self.answered |= {slot}
        elif self._called and not actor.who.npc:
            self.waiting[key] = self._ask(key, actor, slot, target)
        return target_with_moxie(context, actor, target, moxie=moxie or answer == "moxie")

    def _ask(self, key: str, actor: Actor, slot: str, target: TargetNumber) -> Part:
        context = self._context
        offers = [Offer(slot, "roll", say("dialog.roll"), chance(context, target))]
        eased = ignore_modifiers(target, profile_of(context))
        if eased.value > target.value and moxie_pool(character_of(actor)):
            offers.append(Offer(slot, "moxie", say("deed.roll_with_moxie"), chance(context, eased)))
        return Part(key, actor.who, say("deed.awaited"), offers=tuple(offers), awaited=True)
