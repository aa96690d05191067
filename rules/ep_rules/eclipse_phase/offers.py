"""How long the buttons on a card stay open: spending Moxie, a second shot, a live grenade.

An offer expires with the tracker and with later cards, which every user's Foundry can see, even
with the bridge stopped. So these rules are tables, which `scripts/generate.py` writes out and the
module's `initiative/offers.mjs` applies to any card, however old.
"""

from typing import get_args

from msgspec import Struct

from ep_rules.patterns import Pattern, like
from ep_rules.phrases import FollowUp

from .combat.attack.action import Attack
from .combat.detonate import Detonate
from .core.moxie import AfterRoll
from .model.conditions import ConditionKind
from .model.items import WeaponSettings


class Lifetime(Struct, frozen=True, kw_only=True):
    """What ends an offer. With every field left as it is, nothing does."""

    # The tracker leaves the action in which the card was made, or a fight begins after it.
    ends_with_tracker: bool = False
    # The actor no longer has this condition.
    ends_without: ConditionKind | None = None
    # The actor takes a Complex Action that does not follow from this card.
    ends_with_action: bool = False
    # The same for an action that may be a Quick one, if the card was made outside a fight.
    ends_with_quick_action: bool = False
    # The actor takes any of this card's follow-ups.
    ends_with_follow_up: bool = False
    # None of the above counts while the card waits for an answer or for the GM.
    open_while_unsettled: bool = False
    # The GM may take it at any time, as a ruling.
    open_to_gm: bool = False


LIFETIMES = {
    # EP-MOX-3 to 5: a result stays open to Moxie until its consequences are applied.
    "moxie": Lifetime(
        ends_with_tracker=True,
        ends_with_action=True,
        ends_with_follow_up=True,
        open_while_unsettled=True,
        open_to_gm=True,
    ),
    # EP-TURN-2: a second shot is part of the same Complex Action. With no tracker to keep time,
    # even a test is the shooter's next action.
    "second": Lifetime(ends_with_tracker=True, ends_with_action=True, ends_with_quick_action=True),
    # EP-FIRE-7: whoever enters the zone is fired on until the shooter's next phase.
    "suppression": Lifetime(ends_without="suppressing", ends_with_action=True),
    # EP-AREA-5: a grenade lies where it is until it goes off.
    "lasting": Lifetime(),
}

# The lifetime of an answer, by its choice. Any other answer, such as a defence, never expires.
ANSWER_LIFETIMES = dict.fromkeys(get_args(AfterRoll), "moxie")


class FollowUpRule(Struct, frozen=True):
    """The `lifetime` of the follow-ups that fit `follow_up`, on a card whose action fits too."""

    lifetime: str
    follow_up: Pattern = {}
    action: Pattern = {}


# The first that fits counts.
FOLLOW_UP_LIFETIMES = (
    FollowUpRule("lasting", follow_up=like(FollowUp, lasting=True)),
    FollowUpRule("suppression", action=like(Attack, habit=like(WeaponSettings, mode="suppress"))),
    FollowUpRule("second"),
)

# Follow-ups that are not aimed at their card's targets. The target of a reaction to a grenade is
# whoever reacts (EP-AREA-7).
WITHOUT_TARGETS = (like(Detonate, reaction="smother"), like(Detonate, reaction="throw_back"))
