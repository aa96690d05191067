"""The choices that go into a pool."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ep_rules.bounds import MOST_ACTORS, Name, Record, Uuid
from ep_rules.moonlight_settings import DiceModifier, Keys, MoonlightSettings

from ..sheets import MoonlightSheet


class PoolChoices(Record, frozen=True):
    """What goes into a pool. `skill` is a name; left empty, the action picks its usual one.

    The GM may leave hindering traits `unrewarded` (ML-KARMA-1) and conditions `ignored`. The
    `vehicle` that the test uses is one of the action's targets. An `idle` trait stays out of the
    pool even if it is readied.
    """

    skill: Name = ""
    helpful: Keys = ()
    hindering: Keys = ()
    unrewarded: Keys = ()
    ignored: Keys = ()
    modifier: DiceModifier = 0
    vehicle: Uuid | None = None
    idle: Keys = ()


class HelperChoices(PoolChoices, frozen=True):
    """A helper's own pool, where helpers roll. The GM may have `declined` the help (ML-COOP-2)."""

    declined: bool = False


class LeaderChoices(PoolChoices, frozen=True):
    """The leader's pool, and the GM's rulings on helpers, by actor."""

    assists: Annotated[dict[Uuid, HelperChoices], Meta(max_length=MOST_ACTORS)] = {}

    @property
    def has_ruling(self) -> bool:
        return bool(self.ignored or self.assists)


def with_readied(
    choices: PoolChoices, sheet: MoonlightSheet, rules: MoonlightSettings
) -> PoolChoices:
    """Add the traits that the player has readied, where the draw does not speak of them.

    A help beyond the limit or the Karma held is left out: whoever rolls may be an opponent, who
    could not mend it.
    """
    helpful, hindering = list(choices.helpful), list(choices.hindering)
    chosen = {*helpful, *hindering, *choices.idle}
    karma = sheet.karma - sum(t.uses > 0 for key, t in sheet.traits.items() if key in helpful)
    for key, trait in sheet.traits.items():
        readied, cost = "idle" if key in chosen else trait.readied, int(trait.uses > 0)
        if readied == "hinders":
            hindering.append(key)
        elif readied == "helps" and len(helpful) < rules.max_helpful_traits and cost <= karma:
            helpful.append(key)
            karma -= cost
    return replace(choices, helpful=tuple(helpful), hindering=tuple(hindering))
