"""The settings of a Foundry world that bear on the rules."""

from typing import Literal

from .bounds import Record
from .moonlight_settings import MoonlightSettings

ProfileName = Literal["quickstart", "core-2", "core-3"]
OddsShown = Literal["none", "own", "full"]


class WorldSettings(Record, frozen=True):
    """The world's settings that affect the rules. Messages carry them as `table`.

    `profile` is the printing of Eclipse Phase. `odds` is what previews show: no chances, the
    roller's own, or also those that depend on the opponent. `defence` says whether defenders roll
    at once or are asked how, and `damage` whether the GM must confirm it.
    """

    profile: ProfileName = "quickstart"
    odds: OddsShown = "own"
    defence: Literal["roll", "ask"] = "roll"
    damage: Literal["apply", "confirm"] = "apply"
    initiative: Literal["each_turn", "once"] = "each_turn"
    moonlight: MoonlightSettings = MoonlightSettings()
