"""The protocol's limits and each field's bounds, for the module to check what is typed."""

from typing import Any

import msgspec

from ep_protocol import history, imports, limits
from ep_rules import bounds

from .javascript import es_module


def allowed(field: dict[str, Any]) -> dict[str, Any]:
    """A field's range or choices, under the names that Foundry's data fields use."""
    inner = field.get("additionalProperties", field)
    inner = next(iter(inner.get("anyOf", [inner])))
    names = {"minimum": "min", "maximum": "max", "enum": "choices"}
    found = {ours: inner[theirs] for theirs, ours in names.items() if theirs in inner}
    if found and isinstance(field.get("default"), int | str):
        found["initial"] = field["default"]
    return found


def constants(protocol: dict[str, Any]) -> str:
    fields = {
        name: {
            key: found
            for key, field in record.get("properties", {}).items()
            if key != "type" and (found := allowed(field))
        }
        for name, record in protocol["$defs"].items()
    }
    key = msgspec.inspect.type_info(bounds.Key)
    return es_module(
        {
            "PROTOCOL": limits.VERSION,
            "DEFAULT_PORT": limits.DEFAULT_PORT,
            "LARGEST_MESSAGE": limits.LARGEST_MESSAGE,
            "LARGEST_FILE_MB": imports.LARGEST_FILE_MB,
            "LONGEST_PACKED": imports.LONGEST_PACKED,
            "SELF_TEST_ID_PREFIX": history.SELF_TEST_ID_PREFIX,
            "BEAT_MS": 1000 * limits.BEAT_SECONDS,
            "INTENT_LIFE_MS": limits.INTENT_LIFE_MS,
            "LONGEST_NAME": bounds.LONGEST_NAME,
            "LONGEST_TEXT_FIELD": bounds.LONGEST_TEXT_FIELD,
            "KEY": {"pattern": key.pattern, "longest": key.max_length},
            "MOST_ACTORS": bounds.MOST_ACTORS,
            "CLOSE": {code.name.lower(): code.value for code in limits.Close},
            "FIELDS": {name: bounded for name, bounded in fields.items() if bounded},
        }
    )
