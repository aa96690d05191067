"""Compiles our wording of argparse's own messages into the catalogs that gettext reads.

argparse translates through gettext, but Python ships no catalog for it. The sentences are written
with all the others, under `cli.parser` in the language files.
"""

from pathlib import Path
from typing import get_args

import polib

from ep_bridge.cli.parser import CATALOGS, DOMAIN
from ep_bridge.i18n import Language, translations

# Each message as argparse's source has it, and its key under `cli.parser`.
KEYS = {
    "usage: ": "usage",
    "positional arguments": "arguments",
    "options": "options",
    "show this help message and exit": "help",
    "argument %(argument_name)s: %(message)s": "argument",
    "unrecognized arguments: %s": "unknown",
    "the following arguments are required: %s": "required",
    "expected one argument": "no_value",
    "ignored explicit argument %r": "spare_value",
    "invalid choice: %(value)r (choose from %(choices)s)": "choice",
}


def argparse_catalogs() -> dict[Path, bytes]:
    return {
        CATALOGS / language / "LC_MESSAGES" / f"{DOMAIN}.mo": _compiled(language)
        for language in get_args(Language)
    }


def _compiled(language: Language) -> bytes:
    catalog = polib.POFile()
    catalog.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for message, key in KEYS.items():
        catalog.append(
            polib.POEntry(msgid=message, msgstr=translations(language)[f"cli.parser.{key}"])
        )
    return catalog.to_binary()
