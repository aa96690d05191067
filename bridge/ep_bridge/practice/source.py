"""Documents as stored: plain JSON, with ids, defaults and Foundry's way of merging."""

import re
import secrets
import string
from copy import deepcopy
from typing import Any

Source = dict[str, Any]

COLLECTIONS = {
    "User": "users",
    "Actor": "actors",
    "Item": "items",
    "Scene": "scenes",
    "ChatMessage": "messages",
    "Combat": "combats",
    "Macro": "macros",
    "JournalEntry": "journal",
    "Folder": "folders",
    # Not a document in Foundry, but stored like one here, with its contents embedded in it.
    "Compendium": "packs",
}
EMBEDDED = {
    "Compendium": {"Actor": "actors", "Item": "items"},
    "JournalEntry": {"JournalEntryPage": "pages"},
    "Actor": {"Item": "items", "ActiveEffect": "effects"},
    "Item": {"ActiveEffect": "effects"},
    "Scene": {
        "Token": "tokens",
        "MeasuredTemplate": "templates",
        "Region": "regions",
        "Level": "levels",
    },
    "Combat": {"Combatant": "combatants"},
}

# Only what the server or a reader of the stored world needs: clients fill in the rest.
_DEFAULTS: dict[str, Source] = {
    "User": {"role": 1, "character": None},
    "Actor": {"system": {}, "ownership": {"default": 0}},
    "Item": {"system": {}, "ownership": {"default": 0}},
    "Scene": {"active": False},
    "Token": {"actorId": None, "actorLink": False, "hidden": False, "delta": {}},
    "MeasuredTemplate": {"author": None},
    "Region": {"ownership": {"default": 0}},
    "ChatMessage": {"author": None},
    "Macro": {"author": None, "ownership": {"default": 0}},
    "JournalEntry": {"ownership": {"default": 0}},
    "Compendium": {"locked": False},
    "Combat": {"round": 0, "turn": None},
}


def random_id() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(16))


def complete(kind: str, source: Source) -> Source:
    """Give a document and everything embedded in it an id and the server's defaults."""
    source["_id"] = source.get("_id") or random_id()
    if not re.fullmatch(r"[A-Za-z0-9]{16}", source["_id"]):
        raise ValueError(f"The {kind} id {source['_id']!r} is not 16 letters and digits.")
    for key, value in {"flags": {}, **_DEFAULTS.get(kind, {})}.items():
        source.setdefault(key, deepcopy(value))
    for child_kind, key in EMBEDDED.get(kind, {}).items():
        source[key] = [complete(child_kind, child) for child in source.get(key, [])]
    return source


def move_background_to_level(scene: Source) -> None:
    """Move the picture of a scene from generation 13 to a level, as 14 does on opening a world."""
    background = scene.pop("background", {})
    level = {"_id": "defaultLevel0000", "name": scene["name"], "background": background}
    scene["levels"] = scene["levels"] or [complete("Level", level)]


def merge(target: Source, changes: Source) -> None:
    """Merge objects and replace everything else. A key that starts with `-=` deletes."""
    for key, value in changes.items():
        if key.startswith("-="):
            target.pop(key[2:], None)
        elif isinstance(value, dict):
            if not isinstance(target.get(key), dict):
                target[key] = {}
            merge(target[key], value)
        else:
            target[key] = deepcopy(value)


def by_id(documents: list[Source]) -> dict[str, Source]:
    return {document["_id"]: document for document in documents}


def apply_delta(base: Source, delta: Source) -> Source:
    """Return an unlinked token's actor: a copy of the base actor with the token's changes."""
    actor = deepcopy(base)
    merge(actor, {k: v for k, v in delta.items() if k not in ("_id", "items", "effects") and v})
    for key in EMBEDDED["Actor"].values():
        documents = by_id(actor[key]) | by_id(deepcopy(delta.get(key, [])))
        actor[key] = [each for each in documents.values() if not each.get("_tombstone")]
    return actor


def record_embedded(delta: Source, base: Source, actor: Source) -> None:
    """Store in the delta each item and effect that the token has changed, gained or lost."""
    for key in EMBEDDED["Actor"].values():
        inherited, adopted, kept = by_id(base[key]), by_id(delta.get(key, [])), by_id(actor[key])
        delta[key] = [
            each for id_, each in kept.items() if id_ in adopted or each != inherited.get(id_)
        ] + [{"_id": id_, "_tombstone": True} for id_ in inherited if id_ not in kept]
