"""A world's settings for Projet Moonlight, and its corrections to the book's tables.

They are outside the `moonlight` package because the shared `WorldSettings` holds them.
"""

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
    """A row of the table of conditions (ML-COND-1 to 3).

    `recovery` is the difficulty of the test that ends it. A `variable` condition has a severity, n,
    which is added to both penalties and to that difficulty. If `aggravated_penalty` is None, the
    aggravated form prevents all tests, as for a Destroyed Ego.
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
    """A type of conflict, with its primary and secondary skills (ML-CONF-2)."""

    name: Name = ""
    primary: Name = ""
    secondary: Name = ""


class SpecialActionRow(Record, frozen=True):
    """A hacking, subversion or psi action and its difficulty (ML-HACK-2, ML-SUB-1, ML-PSI-2).

    `unwilling` is the difficulty against a target who does not agree.
    """

    kind: Literal["hacking", "subversion", "psi_chi", "psi_gamma"] = "hacking"
    name: Name = ""
    difficulty: Score = 2
    unwilling: Score | None = None


class TableCorrections(Record, frozen=True):
    """The GM's changes to the book's tables. `deeds` is the table of special actions.

    A row replaces the book's row of the same key, or adds a new one. None deletes the book's row.
    """

    conditions: Annotated[dict[Key, ConditionRow | None], Meta(max_length=MOST_ROWS)] = {}
    conflicts: Annotated[dict[Key, ConflictRow | None], Meta(max_length=MOST_ROWS)] = {}
    deeds: Annotated[dict[Key, SpecialActionRow | None], Meta(max_length=MOST_ROWS)] = {}


class MoonlightSettings(Record, frozen=True):
    """The GM's choices for the rules that the surviving excerpts do not give."""

    die_sides: Face = 6
    success_on: Face = 4
    max_helpful_traits: Annotated[int, Meta(ge=1, le=MOST_ROWS)] = 2
    cooperation: Literal["helper_die", "sum_successes"] = "helper_die"
    condition_stacking: Literal["sum", "worst"] = "sum"
    corrections: TableCorrections = TableCorrections()
