"""Brings an earlier release's journal entry up to date, as JSON, before it is decoded.

To rename a stored field or a type's tag, append a step to `_STEPS` that renames it in the JSON. A
step uses none of the bridge's types, so it goes on working however they change.
"""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct

from ep_bridge.stored_json import Damaged, read_back

Json = dict[str, Any]

_MOST_MOXIE = 20


def _to_version_2(entry: Json) -> None:
    """Format 2 has effects of its own for resets and pools, and stores no pending changes."""
    del entry["owed"]
    entry["version"] = 1
    effects = (_effect_of_version_2(effect) for effect in entry["case"]["effects"])
    entry["case"]["effects"] = [effect for effect in effects if effect]


def _effect_of_version_2(effect: Json) -> Json | None:
    if effect["type"] != "add":
        return effect
    resets_to = effect.pop("resets_to")
    del effect["surplus"]
    if effect["path"][0] == "moxie":
        effect |= {"in_pool": True, "ceiling": _MOST_MOXIE}
        if resets_to is not None:
            resets_to = "max"
        elif effect["path"][1] == "value" and effect["amount"] < 0 and not effect["cost"]:
            # This lowered the pool along with its maximum, which lowering the maximum now does.
            return None
    if resets_to is None:
        return effect
    kept = {key: effect[key] for key in effect.keys() - {"amount", "cost", "floor"}}
    return kept | {"type": "reset", "to": resets_to}


# The first step leads from format 1 to 2, and so on. Never edit one that has been released.
_STEPS: list[Callable[[Json], None]] = [_to_version_2]

ENTRY_VERSION = len(_STEPS) + 1


class _Format(Struct):
    format: int = 1


def upgraded(blob: bytes) -> bytes:
    """A stored entry in today's format. Every reader of an entry calls this before it decodes."""
    version = read_back(_Format, blob).format
    if version >= ENTRY_VERSION:
        return blob
    entry = read_back(Json, blob)
    try:
        for step in _STEPS[version - 1 :]:
            step(entry)
    except (LookupError, TypeError, AttributeError) as error:
        raise Damaged(repr(error)) from None
    return msgspec.json.encode(entry | {"format": ENTRY_VERSION})
