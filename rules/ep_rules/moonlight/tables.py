"""The book's tables, read once from `data/`, with each world's corrections applied."""

from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

import msgspec

from ep_rules.bounds import Record
from ep_rules.moonlight_settings import (
    ConditionRow,
    ConflictRow,
    MoonlightSettings,
    SpecialActionRow,
)

Row = TypeVar("Row")


class Tables(Record, frozen=True):
    """The three tables that a GM can correct. `deeds` is the table of special actions."""

    conditions: dict[str, ConditionRow]
    conflicts: dict[str, ConflictRow]
    deeds: dict[str, SpecialActionRow]


DATA = Path(__file__).with_name("data")
BOOK = msgspec.json.decode((DATA / "tables.json").read_bytes(), type=Tables)
# The skills that the excerpts name, each with its French name.
SKILLS = msgspec.json.decode((DATA / "skills.json").read_bytes(), type=dict[str, str])
CONDITIONS = tuple(
    dict.fromkeys(n for row in BOOK.conditions.values() for n in (row.name, row.aggravated_name))
)
NAMES = (*SKILLS, *CONDITIONS, *BOOK.conflicts, *BOOK.deeds)


def tables(rules: MoonlightSettings) -> Tables:
    """Return the book's tables with this world's corrections."""
    own = rules.corrections
    return Tables(
        _corrected(BOOK.conditions, own.conditions),
        _corrected(BOOK.conflicts, own.conflicts),
        _corrected(BOOK.deeds, own.deeds),
    )


def _corrected(book: Mapping[str, Row], own: Mapping[str, Row | None]) -> dict[str, Row]:
    return {key: row for key, row in {**book, **own}.items() if row is not None}
