"""A sustained sleight needs a conscious user (EP-PSI-5).

The card that knocks its user out ends it, so waking does not bring it back and undoing that card
does. A user who is knocked out by hand has no such card: the bridge ends it when it next works out
their figures (`Sheet.interrupted`), and until then `at_work` leaves it out.
"""

from collections.abc import Collection

from ..model.character import Character
from ..model.conditions import ConditionKind
from ..model.ongoing import Ongoing, OngoingKind
from .statuses import is_senseless


def ongoing_in_effect(character: Character, *kinds: OngoingKind) -> dict[str, Ongoing]:
    """What is ongoing, less the sleights that the character is in no state to sustain."""
    return {
        key: entry
        for key, entry in character.ongoing(*kinds).items()
        if not (entry.is_sustained and is_senseless(character))
    }


def can_sustain(character: Character, new_conditions: Collection[ConditionKind]) -> bool:
    """`suffered` are the conditions that a card is about to give them."""
    return not (_knocks_out(new_conditions) or is_senseless(character))


def interrupted(
    before: Character, after: Character, new_conditions: Collection[ConditionKind]
) -> dict[str, Ongoing]:
    """The sleights that a card ends, because it finds or leaves their user senseless.

    If it is what knocks them out, that includes those that are over: what ended them may be undone.
    """
    sustained = {
        key: each for key, each in after.ongoing_with_lapsed("sleight").items() if each.is_sustained
    }
    if not sustained:
        return {}
    if not is_senseless(before):
        return {} if can_sustain(after, new_conditions) else sustained
    return {
        key: each
        for key, each in sustained.items()
        if _knocks_out(new_conditions) or not each.lapsed
    }


def _knocks_out(new_conditions: Collection[ConditionKind]) -> bool:
    return "unconscious" in new_conditions or "asphyxiating" in new_conditions
