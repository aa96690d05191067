"""A sustained sleight needs a conscious user (EP-PSI-5).

The card that knocks its user out ends it, so waking does not bring it back and undoing that card
does. A user who is knocked out by hand has no such card, so `at_work` leaves it out meanwhile.
"""

from collections.abc import Collection

from .character import Character
from .conditions import ConditionKind
from .lasting import Lasting, LastingKind
from .statuses import is_senseless


def at_work(character: Character, *kinds: LastingKind) -> dict[str, Lasting]:
    """What is ongoing, less the sleights that the character is in no state to sustain."""
    return {
        key: entry
        for key, entry in character.ongoing(*kinds).items()
        if not (entry.is_sustained and is_senseless(character))
    }


def can_sustain(character: Character, suffered: Collection[ConditionKind]) -> bool:
    """`suffered` are the conditions that a card is about to give them."""
    knocked_out = "unconscious" in suffered or "asphyxiating" in suffered
    return not (knocked_out or is_senseless(character))


def interrupted(
    before: Character, after: Character, suffered: Collection[ConditionKind]
) -> dict[str, Lasting]:
    """The sleights that a card ends, because it finds or leaves their user senseless."""
    sustained = {key: each for key, each in after.ongoing("sleight").items() if each.is_sustained}
    if sustained and not is_senseless(before) and can_sustain(after, suffered):
        return {}
    return sustained
