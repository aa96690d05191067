"""Characters read from other tools' files, and the limits on those files."""

from typing import Annotated, Literal

from msgspec import Meta

from ep_rules.bounds import Name, Record, Text
from ep_rules.eclipse_phase.sheet.derived import CharacterSheet, Derived
from ep_rules.phrases import Phrase

LARGEST_FILE_MB = 32
LONGEST_TEXT = 500_000
# Keys count as values. A Character Creator save has up to about 30,000.
MOST_JSON_VALUES = 500_000
MOST_JSON_MB = 8
MOST_CHARACTERS = 100
# As JSON, of all the characters in one reply.
MOST_SHEETS_MB = 8
LONGEST_NOTES = 50_000
MOST_WARNINGS = 100
LONGEST_PACKED = 4_000_000

# A file travels gzipped, in base 64, so that a save of many megabytes fits in one message.
Packed = Annotated[str, Meta(max_length=LONGEST_PACKED)]
Format = Literal[
    "block",
    "sample_character",
    "creator",
    "creator_text",
    "foundry",
    "foundry_french",
    "roll20",
    "web_sheet",
]


class Imported(Record, frozen=True):
    """An actor to create. Its Items' keys are the same each time that the character is read.

    `record` is what to store in its `imported`, with `actor` set to its UUID. It lets a later
    import tell what the file has changed.
    """

    format: Format
    name: Name
    npc: bool
    sheet: CharacterSheet
    derived: Derived
    notes: Annotated[str, Meta(max_length=LONGEST_NOTES)]
    warnings: Annotated[tuple[Phrase, ...], Meta(max_length=MOST_WARNINGS)]
    record: Text = ""


Characters = Annotated[tuple[Imported, ...], Meta(max_length=MOST_CHARACTERS)]
