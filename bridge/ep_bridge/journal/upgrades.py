"""Brings an earlier release's journal entry up to date, as JSON, before it is decoded."""

from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

_MOST_MOXIE = 20


def _to_version_2(entry: Json) -> None:
    """Resets and pools became effects of their own, and what a card owes is no longer stored."""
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
            # It went with a hardening, and a pool now follows its maximum unaided.
            return None
    if resets_to is None:
        return effect
    kept = {key: effect[key] for key in effect.keys() - {"amount", "cost", "floor"}}
    return kept | {"type": "reset", "to": resets_to}


# One step a version. A release appends to this list and never edits it.
_STEPS: list[Callable[[Json], None]] = [_to_version_2]

ENTRY_VERSION = len(_STEPS) + 1


def upgraded(entry: Json, version: int) -> Json:
    for step in _STEPS[version - 1 :]:
        step(entry)
    return entry | {"format": ENTRY_VERSION}
