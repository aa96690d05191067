"""The options of an attack, as the dialog sends them."""

from typing import Annotated

from msgspec import Meta

from ep_rules.action import Action
from ep_rules.bounds import MOST_ACTORS, Key, Record, Uuid

from ...core.circumstances import Circumstances
from ...model.items import WeaponSettings
from ..situation import Situation


class FirstShot(Record, frozen=True):
    """What the second attack of an action needs to know of the first (EP-FIRE-6 and 8)."""

    targets: Annotated[tuple[Uuid, ...], Meta(max_length=MOST_ACTORS)] = ()
    missed: bool = False


class Declaration(Action, frozen=True):
    """The fields of `Attack`. They are apart so that `plan` can use them with no import cycle."""

    weapon: Key
    habit: WeaponSettings = WeaponSettings()
    situation: Situation = Situation()
    circumstances: Circumstances = Circumstances()
    ignore_modifiers: bool = False
    after: FirstShot | None = None
