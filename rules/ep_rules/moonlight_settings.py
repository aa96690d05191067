"""What a world decides about Moonlight: the five settings, and its corrections to the tables."""

from typing import Annotated, Literal

from msgspec import Meta

from .bounds import Key, Name, Record

MOST_POOL = 100
MOST_ROWS = 100

Score = Annotated[int, Meta(ge=0, le=MOST_POOL)]
DiceModifier = Annotated[int, Meta(ge=-MOST_POOL, le=MOST_POOL)]
Face = Annotated[int, Meta(ge=2, le=20)]
Keys = Annotated[tuple[Key, ...], Meta(max_length=MOST_ROWS)]


class ConditionRow(Record, frozen=True):
    """ML-COND-1 to 3. A `variable` row adds its own n to both penalties and to the recovery.

    With no `aggravated_penalty`, the aggravated form ends all tests, as a Destroyed Ego does.
    """

    track: Literal["ego", "morph", "vehicle"] = "ego"
    name: Name = ""
    penalty: Score = 1
    aggravated_name: Name = ""
    aggravated_penalty: Score | None = 2
    variable: bool = False
    recovery: Score = 2
    skill: Name = ""
    other_skill: Name = ""
    care: Literal["none", "treatment", "equipment"] = "none"


class ConflictRow(Record, frozen=True):
    """ML-CONF-2: a type of conflict and its two skills."""

    name: Name = ""
    primary: Name = ""
    secondary: Name = ""


class SpecialActionRow(Record, frozen=True):
    """ML-HACK-2, ML-SUB-1, ML-PSI-2. `unwilling` is the difficulty if the target does not agree."""

    kind: Literal["hacking", "subversion", "psi_chi", "psi_gamma"] = "hacking"
    name: Name = ""
    difficulty: Score = 2
    unwilling: Score | None = None


class TableCorrections(Record, frozen=True):
    """A row replaces the book's row of the same key, or adds one. None deletes the book's."""

    conditions: Annotated[dict[Key, ConditionRow | None], Meta(max_length=MOST_ROWS)] = {}
    conflicts: Annotated[dict[Key, ConflictRow | None], Meta(max_length=MOST_ROWS)] = {}
    deeds: Annotated[dict[Key, SpecialActionRow | None], Meta(max_length=MOST_ROWS)] = {}


class MoonlightSettings(Record, frozen=True):
    die_sides: Face = 6
    success_on: Face = 4
    max_helpful_traits: Annotated[int, Meta(ge=1, le=MOST_ROWS)] = 2
    cooperation: Literal["helper_die", "sum_successes"] = "helper_die"
    condition_stacking: Literal["sum", "worst"] = "sum"
    corrections: TableCorrections = TableCorrections()
