"""Combines Foundry's combatants with their sheets, and with any initiative that the GM typed."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from ep_rules.bounds import Key, Record, Uuid
from ep_rules.world_settings import WorldSettings

from ..core.stats import HIGHEST_SPEED, speed
from ..core.statuses import helplessness
from ..model.character import Character, Initiative, Turn
from ..model.tables import PROFILES
from .scores import current_roll, is_critical, score
from .turns import Fighter

Score = Annotated[float, Meta(ge=-1e9, le=1e9)]


class ScoreRecord(Record, frozen=True):
    """What the tracker stores on a combatant to notice that the GM has edited its initiative.

    `shown` is the score that the tracker last wrote. If Foundry now has another, the GM has typed
    or `cleared` it. `typed` is the difference from the computed score, so that later wounds still
    lower it. The edit lasts until the `roll` or the `turn` changes.
    """

    shown: Score | None = None
    roll: Turn = 0
    turn: Turn = 0
    typed: Score | None = None
    cleared: bool = False


class Combatant(Record, frozen=True):
    """A combatant as Foundry stores it. `uuid` is its token or actor."""

    id: Key
    uuid: Uuid | None = None
    initiative: Score | None = None
    defeated: bool = False
    hidden: bool = False
    marks: ScoreRecord = ScoreRecord()


class TrackedCombatant(Struct, frozen=True):
    """A combatant with its sheet, its place in the order, and its updated `marks`.

    `character` is None for an actor of another game, which acts once a turn on any score typed.
    """

    combatant: Combatant
    character: Character | None
    fighter: Fighter
    marks: ScoreRecord

    @property
    def needs_roll(self) -> bool:
        unrolled = self.fighter.score is None and not self.marks.cleared
        return self.character is not None and unrolled and not self.fighter.fallen


def track_combatant(
    combatant: Combatant,
    character: Character | None,
    settings: WorldSettings,
    combat: str,
    turn: int,
) -> TrackedCombatant:
    """Work out a combatant's score for this turn, keeping any edit that the GM has made."""
    if character is None:
        fighter = Fighter(combatant.id, combatant.initiative, fallen=combatant.defeated)
        return TrackedCombatant(combatant, None, fighter, ScoreRecord(combatant.initiative))

    profile, once = PROFILES[settings.profile], settings.initiative == "once"
    turn = 1 if once else max(1, turn)
    rolled = current_roll(character, settings, combat, turn)
    result = score(character, rolled or Initiative(combat), profile, wounds=not once).value
    marks, serial = combatant.marks, rolled.serial if rolled else 0
    if combatant.initiative != marks.shown:
        typed = None if combatant.initiative is None else combatant.initiative - result
        marks = ScoreRecord(None, serial, turn, typed, cleared=typed is None)
    elif marks.roll != serial or marks.turn < turn:
        marks = ScoreRecord(None, serial, turn)
    known = marks.typed is not None or (rolled is not None and not marks.cleared)
    shown = round(result + (marks.typed or 0), 6) if known else None

    first = character.first_in
    fighter = Fighter(
        combatant.id,
        shown,
        max(1, min(HIGHEST_SPEED, speed(character).value)),
        critical=known and marks.typed is None and bool(rolled and is_critical(rolled, profile)),
        first_in=(first.turn, first.phase) if first.combat == combat else None,
        fallen=combatant.defeated
        or bool(helplessness(character))
        or "seizure" in character.condition_kinds  # EP-PSI-6
        or "crashed" in character.condition_kinds,
        surprised="surprised" in character.condition_kinds,
    )
    return TrackedCombatant(combatant, character, fighter, replace(marks, shown=shown))
