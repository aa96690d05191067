"""Ends sustained sleights when their user loses consciousness (EP-PSI-5).

The card that knocks the user out also ends the sleight. So waking up does not bring it back, but
undoing that card does. If the GM knocks the user out by hand there is no such card: the bridge ends
the sleight when it next derives the sheet (`Sheet.interrupted`), and until then `ongoing_in_effect`
leaves it out.
"""

from collections.abc import Collection

from ..model.character import Character
from ..model.conditions import ConditionKind
from ..model.ongoing import Ongoing, OngoingKind
from .statuses import is_senseless


def ongoing_in_effect(character: Character, *kinds: OngoingKind) -> dict[str, Ongoing]:
    """Return the running effects, without any sleight that the character cannot now sustain."""
    return {
        key: entry
        for key, entry in character.ongoing(*kinds).items()
        if not (entry.is_sustained and is_senseless(character))
    }


def can_sustain(character: Character, new_conditions: Collection[ConditionKind]) -> bool:
    """Whether the character can sustain a sleight once a card has given them `new_conditions`."""
    return not (_knocks_out(new_conditions) or is_senseless(character))


def interrupted(
    before: Character, after: Character, new_conditions: Collection[ConditionKind]
) -> dict[str, Ongoing]:
    """Return the sustained sleights that a card ends, because their user is or becomes senseless.

    A card that knocks the user out also ends those that are already over, since the card that ended
    them may later be undone.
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
