"""What Foundry stores of each type of actor and Item.

A document's `system` has the fields of the Python type that the bridge reads it as, with the same
defaults and bounds. Every exception is declared here, and `data_models.py` does the rest.
"""

from collections.abc import Mapping
from typing import Any, Literal, get_args, get_type_hints

from msgspec import Struct

from ep_rules.eclipse_phase.model.character import AVERAGE_APTITUDE
from ep_rules.eclipse_phase.model.items import Gear
from ep_rules.eclipse_phase.sheet.derived import CharacterSheet
from ep_rules.moonlight.challenges import ChallengeFigures
from ep_rules.moonlight.conflicts import ConflictFigures, Participant
from ep_rules.moonlight.sheets import MoonlightSheet, VehicleSheet
from ep_rules.systems import MoonlightActor


class Difference(Struct, frozen=True):
    """How the stored form of a type differs from the form that the bridge reads."""

    # Fields that only Foundry has, with their types. The bridge is never sent them.
    added: Mapping[str, Any] = {}
    # Fields that are not stored, because the relay fills them in when it sends the sheet.
    omitted: tuple[str, ...] = ()
    # Fields that are stored, but sent only in a whole snapshot.
    seldom_sent: tuple[str, ...] = ()
    # Fields that Foundry stores as they come, without checking what is inside.
    unchecked: tuple[str, ...] = ()
    # What a field of a new document holds, in place of its default. For a mapping, each entry's.
    initial: Mapping[str, Any] = {}


class Documents(Struct, frozen=True):
    """One game's Python types, by the Foundry sub-type that stores each."""

    actors: Mapping[str, type[Struct]]
    items: Mapping[str, type[Struct]] = {}


def _by_tag(union: Any) -> dict[str, type[Struct]]:
    return {each.__struct_config__.tag: each for each in get_args(union)}


# A character's `items` is a mapping whose values are the union of the Items' types.
_ITEM = get_args(get_type_hints(CharacterSheet)["items"])[1]

# By the name of the game's folder in the module.
GAMES = {
    "eclipse-phase": Documents(
        actors={"epbridge.character": CharacterSheet, "epbridge.npc": CharacterSheet},
        items=_by_tag(_ITEM),
    ),
    "moonlight": Documents(actors=_by_tag(MoonlightActor)),
}

# The field that holds HTML, in every type that has it. Foundry's server cleans what is put there.
RICH_TEXT = "rich_notes"

# Every actor also stores `derived`: the figures that its `derive` returns, and the `seal` that
# tells the relay whether they are stale. Only the bridge writes them, so they have no bounds.
EVERY_DERIVED = Difference(added={"seal": str})
# An Item's name and other data are fields of the document itself, outside `system`.
EVERY_ITEM = Difference(
    added={"version": Literal[1]}, omitted=("name", "other_data"), seldom_sent=(RICH_TEXT,)
)

DIFFERENCES: dict[type[Struct], Difference] = {
    CharacterSheet: Difference(
        seldom_sent=("notes", RICH_TEXT, "imported"),
        omitted=("items",),
        initial={"aptitudes": AVERAGE_APTITUDE},
    ),
    Gear: Difference(unchecked=("habit",)),
    MoonlightSheet: Difference(added={"notes": str, RICH_TEXT: str}),
    VehicleSheet: Difference(added={"notes": str, RICH_TEXT: str}),
    # The name lets the GM's panel still list a participant whose token has been deleted.
    Participant: Difference(added={"name": str}, omitted=("left", "was_out")),
    ChallengeFigures: Difference(initial={"status": "open"}),
    ConflictFigures: Difference(initial={"status": "mustering"}),
}
