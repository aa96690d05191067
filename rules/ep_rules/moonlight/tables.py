"""The book's tables, read once from `data/`, and as a world has corrected them."""

import unicodedata
from importlib.resources import files

import msgspec

from ..phrases import Phrase, say, verbatim
from .options import Moonlight, Rows

DATA = files(__package__) / "data"
BOOK = msgspec.json.decode((DATA / "tables.json").read_bytes(), type=Rows)
# The skills that the excerpts name, each with its French name.
SKILLS = msgspec.json.decode((DATA / "skills.json").read_bytes(), type=dict[str, str])
CONDITIONS = tuple(
    dict.fromkeys(n for row in BOOK.conditions.values() for n in (row.name, row.aggravated_name))
)
NAMES = (*SKILLS, *CONDITIONS, *BOOK.conflicts, *BOOK.deeds)


def tables(rules: Moonlight) -> Rows:
    own = rules.corrections
    return Rows(
        BOOK.conditions | own.conditions, BOOK.conflicts | own.conflicts, BOOK.deeds | own.deeds
    )


def named(name: str) -> Phrase:
    """The book's names are translated. Any other is a user's own text."""
    if name in NAMES:
        return say(f"ml.name.{name}")
    return verbatim(name) if name else say("ml.unnamed")


def skill_name(name: str) -> Phrase:
    """A skill called "telepathy" is the user's own, and not the table's action of that key."""
    return verbatim(name) if name in NAMES and name not in SKILLS else named(name)


def folded(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.strip().casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


_FROM_FRENCH = {folded(french): key for key, french in SKILLS.items()}


def skill_key(name: str) -> str:
    """Skills are free text, so "Tripes", "tripes" and "Guts" must be one skill."""
    return _FROM_FRENCH.get(folded(name), folded(name))
