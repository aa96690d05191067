"""Names on screen, and telling when two names are one skill."""

import unicodedata

from ep_rules.phrases import Phrase, say, verbatim

from .tables import NAMES, SKILLS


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


def titled(kind: str, name: Phrase) -> Phrase:
    """A card's title. `kind` is the key of its first half."""
    return say("ml.titled", kind=say(kind), name=name)
