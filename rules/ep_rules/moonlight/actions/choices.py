"""The dialog's options for a pool: the skill, the traits used and the GM's rulings."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ep_rules.bounds import MOST_ACTORS, Name, Record, Uuid
from ep_rules.moonlight_settings import DiceModifier, Keys, MoonlightSettings

from ..sheets import MoonlightSheet


class PoolChoices(Record, frozen=True):
    """The options for one pool. `skill` is a name; if empty, the action picks its usual one.

    `helpful` and `hindering` are the traits used, and `idle` ones stay out even if they are
    readied. The GM may leave hindering traits `unrewarded` (ML-KARMA-1) and conditions `ignored`.
    The `vehicle` that the test uses must be one of the action's targets.
    """

    skill: Name = ""
    helpful: Keys = ()
    hindering: Keys = ()
    unrewarded: Keys = ()
    ignored: Keys = ()
    modifier: DiceModifier = 0
    vehicle: Uuid | None = None
    idle: Keys = ()


# The choices for each actor's pool, in the order of the actors.
Draws = Annotated[tuple[PoolChoices, ...], Meta(max_length=MOST_ACTORS)]


def draw_of(draws: Draws, number: int) -> PoolChoices:
    """Return one actor's choices. Those beyond the end of `draws` use the defaults."""
    return draws[number] if number < len(draws) else PoolChoices()


class HelperChoices(PoolChoices, frozen=True):
    """A helper's own pool, if helpers roll. The GM may have `declined` the help (ML-COOP-2)."""

    declined: bool = False


class LeaderChoices(PoolChoices, frozen=True):
    """The leader's pool. `assists` has the GM's choices for each helper, by actor UUID."""

    assists: Annotated[dict[Uuid, HelperChoices], Meta(max_length=MOST_ACTORS)] = {}

    @property
    def has_ruling(self) -> bool:
        """Whether it includes a choice that only the GM may make."""
        return bool(self.ignored or self.assists)


def with_readied(
    choices: PoolChoices, sheet: MoonlightSheet, rules: MoonlightSettings
) -> PoolChoices:
    """Add the traits that the player has readied on the sheet, unless `choices` mentions them.

    A helpful trait beyond the limit, or one that their Karma cannot pay for, is skipped and not
    refused: the pool may be rolled by an opponent, who could not correct the sheet.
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
