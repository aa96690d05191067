"""Patterns, which let a rule that the module applies without the bridge be written here as data.

A pattern is part of a record's JSON. A record fits it if it has the same value for each field that
the pattern has: `like(Tick, moment="whole_turn")` fits the ticks of a whole turn and no others.
`scripts/generate.py` writes the patterns out, and the module's `core/patterns.mjs` matches them.
"""

from typing import Any, get_type_hints

import msgspec

from .bounds import Record

Pattern = dict[str, Any]


def like(kind: type[Record], /, **fields: object) -> Pattern:
    """Return the pattern of the records of this `kind` that have these values.

    The value for a field that is itself a record is a pattern. A misspelt field or value raises an
    error at once, since the pattern would otherwise just never fit.
    """
    types = get_type_hints(kind)
    for name, value in fields.items():
        if name not in kind.__struct_fields__:
            raise TypeError(f"{kind.__name__} has no field {name}.")
        if not isinstance(value, dict):
            msgspec.convert(value, types[name])
    tag = kind.__struct_config__.tag
    return ({"type": tag} if tag else {}) | fields
