"""What a fork takes from the character that it is made from: the ego, and nothing of the body.

The module creates the new actor from these tables, and then resleeves it.
"""

from ep_rules.patterns import like

from ..model.items import GearItem
from ..model.ongoing import OngoingKind

# Its id in the catalogue.
FORK_MORPH = "infomorph"

# The character's fields that start afresh. All the others are copied.
FORK_DROPS = ("bodies", "gear", "conditions", "intrusions", "overrides")

# The Items that are copied: traits and sleights, unless they belong to a morph.
FORK_ITEMS = (like(GearItem, kind="trait", morph=None), like(GearItem, kind="sleight", morph=None))

# The entries of `lasting` that are copied.
FORK_ONGOING: tuple[OngoingKind, ...] = ("derangement", "disorder", "psychosurgery", "past_morph")
