"""Phrases as sentences for the terminal, from the module's language files and the bridge's own."""

import json
import locale
import os
import re
from functools import cache
from pathlib import Path
from typing import Any, Literal

from ep_rules.phrases import Phrase, Slot, Who, say

from . import shipped

Language = Literal["en", "fr"]

_SLOT = re.compile(r"\{(\w+)\}")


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
def catalogue(language: Language) -> dict[str, str]:
    def read(package: Path) -> list[dict[str, Any]]:
        return [json.loads(p.read_bytes()) for p in (package / "lang").rglob(f"{language}.json")]

    trees = [*(tree["EPBRIDGE"] for tree in read(shipped.MODULE)), *read(Path(__file__).parent)]
    flat: dict[str, str] = {}
    for tree in trees:
        _flatten(tree, "", flat)
    return flat


def render(phrase: Phrase, language: Language) -> str:
    key, count = phrase.key, phrase.slots.get("count")
    if isinstance(count, int):
        singular = count == 1 or (count == 0 and language == "fr")
        key += ".one" if singular else ".other"
    return _SLOT.sub(lambda slot: _fill(phrase.slots[slot[1]], language), catalogue(language)[key])


def _fill(slot: Slot, language: Language) -> str:
    if isinstance(slot, Phrase):
        return render(slot, language)
    return plain(slot.name if isinstance(slot, Who) else str(slot))


def plain(text: str) -> str:
    """A name must not be able to drive the terminal."""
    return "".join(c if c.isprintable() or c in "\u00a0\u202f" else "\ufffd" for c in text)


def tell(key: str, /, **slots: Slot) -> str:
    return render(say(key, **slots), terminal_language())
