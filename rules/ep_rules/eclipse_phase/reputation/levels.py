"""Reputation (EP-REP): levels, favours, and the Networking field of each network."""

from msgspec import Struct

from ep_rules.text import folded

from ..core.skills import best_skill
from ..model.character import Character, Network
from ..model.durations import DAY, HOUR, MONTH, WEEK


class FavorLevel(Struct, frozen=True):
    """A level of favour: the minutes to ask, the seconds to refresh, and its cost in rep."""

    minutes: int
    refresh: int
    burn: int


FAVORS = {
    1: FavorLevel(1, HOUR, 0),
    2: FavorLevel(30, DAY, 1),
    3: FavorLevel(60, WEEK, 5),
    # A day of a task is 8 hours (EP-TEST-15).
    4: FavorLevel(8 * 60, MONTH, 10),
    5: FavorLevel(3 * 8 * 60, 3 * MONTH, 20),
}
# Fragments that identify each network's Networking field, in English or French names.
_FIELDS: dict[Network, tuple[str, ...]] = {
    "at": ("autonom", "anarch", "@"),
    "c": ("hypercorp", "c-rep"),
    "e": ("ecolog", "e-rep"),
    "f": ("media", "f-rep"),
    "g": ("crim", "g-rep"),
    "i": ("firewall", "i-rep"),
    "r": ("scien", "r-rep"),
}


def rep_level(score: int) -> int:
    """Return the level, from 1 to 5, of a reputation score (EP-REP-1)."""
    return score // 20 + 1


def networking(character: Character, network: Network) -> str:
    """Return the key of the character's Networking field for a network, or the bare skill."""

    def fits(key: str) -> bool:
        name = folded(character.skills[key].field or key)
        return key.startswith("networking_") and any(word in name for word in _FIELDS[network])

    return best_skill(character, ["networking", *filter(fits, character.skills)])


def spent_levels(character: Character, network: Network) -> dict[int, int]:
    """Return each favour level that is used up, with the seconds until it refreshes (EP-REP-3)."""
    favors = character.ongoing("favor").values()
    return {entry.level: entry.left or 0 for entry in favors if entry.what == network}
