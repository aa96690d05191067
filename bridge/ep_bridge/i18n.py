"""Turns a `Phrase`, which is a key and the values of its slots, into an English or French sentence.

Sentences come from two sets of files: the Foundry module's `lang/`, for whatever can appear in
Foundry, and the bridge's own `lang/`, for the terminal and exports. A file's folder is no part of
its keys.
"""

import json
import locale
import os
import re
import unicodedata
from datetime import date
from functools import cache
from pathlib import Path
from typing import Any, Literal

from ep_rules.phrases import Phrase, Slot, Who, say

from . import shipped

Language = Literal["en", "fr"]

_BRIDGE = Path(__file__).parent
# The slots whose "12.2" is written "12,2" in French. In others, a dot may be in a name or version.
_DISTANCE_SLOTS = ("metres", "limit")
# A slot such as {name}, with the French "de" before it, if there is one.
_SLOT = re.compile(r"(\b[Dd]e )?\{(\w+)\}")


def terminal_language() -> Language:
    """French if EPBRIDGE_LANG, or else the system's locale, asks for it. Otherwise English."""
    names = ("EPBRIDGE_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    # Windows sets none of these, and calls its locale "French_France".
    chosen = next(filter(None, map(os.environ.get, names)), None) or locale.getlocale()[0] or ""
    return "fr" if chosen.lower().startswith("fr") else "en"


def _flatten(tree: dict[str, Any], prefix: str, flat: dict[str, str]) -> None:
    for key, value in tree.items():
        if isinstance(value, dict):
            _flatten(value, f"{prefix}{key}.", flat)
        else:
            flat[prefix + key] = value


@cache
def _sentences_of(package: Path, language: Language) -> dict[str, str]:
    flat: dict[str, str] = {}
    for path in (package / "lang").rglob(f"{language}.json"):
        tree = json.loads(path.read_bytes())
        _flatten(tree["EPBRIDGE"] if package == shipped.MODULE else tree, "", flat)
    return flat


@cache
def translations(language: Language) -> dict[str, str]:
    """Every sentence of the module and the bridge, by its dotted key."""
    return _sentences_of(shipped.MODULE, language) | _sentences_of(_BRIDGE, language)


def render(phrase: Phrase, language: Language) -> str:
    """The phrase as a sentence. A `count` slot chooses between `<key>.one` and `<key>.other`."""
    key, count = phrase.key, phrase.slots.get("count")
    if isinstance(count, int):
        singular = count == 1 or (count == 0 and language == "fr")
        key += ".one" if singular else ".other"
    # The bridge's own files come first, so that starting a command need not read the module's.
    text = _sentences_of(_BRIDGE, language).get(key) or translations(language)[key]
    return _SLOT.sub(lambda m: _elided(m[1] or "", _fill(m[2], phrase.slots[m[2]], language)), text)


def render_or_key(phrase: Phrase, language: Language) -> str:
    """Like `render`, but gives the key of a phrase that this version has no sentence for.

    It is for phrases from the journal, which another version may have written.
    """
    try:
        return render(phrase, language)
    except KeyError:
        return printable(phrase.key)


def _elided(of: str, text: str) -> str:
    """Joins "de " to a slot's text, as "d’" before a vowel: "de Zoé", but "d’Ariane".

    Before H and Y it depends on the word, so "de" is kept.
    """
    vowel = of and unicodedata.normalize("NFKD", text).lower().startswith(tuple("aeiouæœ"))
    return (f"{of[0]}’" if vowel else of) + text


def _fill(name: str, slot: Slot, language: Language) -> str:
    if isinstance(slot, Phrase):
        return render(slot, language)
    text = printable(slot.name if isinstance(slot, Who) else str(slot))
    return decimal(text, language) if name in _DISTANCE_SLOTS else text


def decimal(number: str, language: Language) -> str:
    return number.replace(".", ",") if language == "fr" else number


def calendar_day(day: date, language: Language) -> str:
    return f"{day:%d/%m/%Y}" if language == "fr" else day.isoformat()


def printable(text: str) -> str:
    """Replaces control characters, so that a name cannot send escape sequences to the terminal."""
    return "".join(c if c.isprintable() or c in "\u00a0\u202f" else "\ufffd" for c in text)


def in_terminal(phrase: Phrase) -> str:
    """The phrase as a sentence in the terminal's language."""
    return render(phrase, terminal_language())


def translate(key: str, /, **slots: Slot) -> str:
    """The sentence with this key in the terminal's language, with its slots filled."""
    return in_terminal(say(key, **slots))
