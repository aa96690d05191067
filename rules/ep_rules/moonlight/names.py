"""Translates the book's names, and matches skill names across languages, case and accents."""

from ep_rules.phrases import Phrase, say, verbatim
from ep_rules.text import folded

from .tables import NAMES, SKILLS


def named(name: str) -> Phrase:
    """Return a name as a phrase: translated if it is the book's, or else as the user typed it."""
    if name in NAMES:
        return say(f"ml.name.{name}")
    return verbatim(name) if name else say("ml.unnamed")


def skill_name(name: str) -> Phrase:
    """Like `named`, but for a skill: one called "telepathy" is not the psi action of that key."""
    return verbatim(name) if name in NAMES and name not in SKILLS else named(name)


_FROM_FRENCH = {folded(french): key for key, french in SKILLS.items()}


def skill_key(name: str) -> str:
    """Return the key for comparing a skill's name: "Tripes", "tripes" and "Guts" share one."""
    return _FROM_FRENCH.get(folded(name), folded(name))


def titled(kind: str, name: Phrase) -> Phrase:
    """Return a card's title, such as "Recovery: Wounded". `kind` is its first half's key."""
    return say("ml.titled", kind=say(kind), name=name)
