"""Phrases as sentences for the terminal, from the module's language files and the bridge's own."""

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

_OWN = Path(__file__).parent
# The slots that may hold a number such as "12.2". In any other, that would be a name or a version.
_DISTANCES = ("metres", "limit")
_SLOT = re.compile(r"(\b[Dd]e )?\{(\w+)\}")


def terminal_language() -> Language:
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
def _words_of(package: Path, language: Language) -> dict[str, str]:
    flat: dict[str, str] = {}
    for path in (package / "lang").rglob(f"{language}.json"):
        tree = json.loads(path.read_bytes())
        _flatten(tree["EPBRIDGE"] if package == shipped.MODULE else tree, "", flat)
    return flat


@cache
def translations(language: Language) -> dict[str, str]:
    return _words_of(shipped.MODULE, language) | _words_of(_OWN, language)


def render(phrase: Phrase, language: Language) -> str:
    key, count = phrase.key, phrase.slots.get("count")
    if isinstance(count, int):
        singular = count == 1 or (count == 0 and language == "fr")
        key += ".one" if singular else ".other"
    # The bridge starts on its own few words, without reading the module's.
    text = _words_of(_OWN, language).get(key) or translations(language)[key]
    return _SLOT.sub(lambda m: _elided(m[1] or "", _fill(m[2], phrase.slots[m[2]], language)), text)


def render_or_key(phrase: Phrase, language: Language) -> str:
    """For a phrase from the journal, which another release may have had other words for."""
    try:
        return render(phrase, language)
    except KeyError:
        return printable(phrase.key)


def _elided(of: str, text: str) -> str:
    """French writes "d’Ariane". H and Y go either way, so they are left alone."""
    vowel = of and unicodedata.normalize("NFKD", text).lower().startswith(tuple("aeiouæœ"))
    return (f"{of[0]}’" if vowel else of) + text


def _fill(name: str, slot: Slot, language: Language) -> str:
    if isinstance(slot, Phrase):
        return render(slot, language)
    text = printable(slot.name if isinstance(slot, Who) else str(slot))
    return decimal(text, language) if name in _DISTANCES else text


def decimal(number: str, language: Language) -> str:
    return number.replace(".", ",") if language == "fr" else number


def calendar_day(day: date, language: Language) -> str:
    return f"{day:%d/%m/%Y}" if language == "fr" else day.isoformat()


def printable(text: str) -> str:
    """A name must not be able to drive the terminal."""
    return "".join(c if c.isprintable() or c in "\u00a0\u202f" else "\ufffd" for c in text)


def in_terminal(phrase: Phrase) -> str:
    return render(phrase, terminal_language())


def translate(key: str, /, **slots: Slot) -> str:
    return in_terminal(say(key, **slots))
