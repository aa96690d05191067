"""What a player may write. Assistants and gamemasters may write anything."""

from .packages import Package
from .source import Source
from .world import Refused, World, Write

ASSISTANT = 3
OWNER = 3

_PLAYER_FIELDS = {
    "Combat": {"round", "turn"},
    "Combatant": {"initiative", "defeated", "flags", "system"},
    "User": {"character", "color", "flags", "hotbar"},
}


def authorize(world: World, write: Write, packages: list[Package]) -> None:
    """Raise `Refused` unless the writer may make every change in the request."""
    user = world.find("User", write.user, [])
    if user["role"] >= ASSISTANT:
        return
    if write.type == "Setting" or not all(
        _allowed(world, write, entry, packages) for entry in write.data
    ):
        raise Refused(f"User {user.get('name')} lacks permission to {write.action} {write.type}.")


def _allowed(world: World, write: Write, entry: Source | str, packages: list[Package]) -> bool:
    ancestors = world.lineage(write.parent)
    if "Compendium" in dict(ancestors):
        return False
    changes: Source
    if isinstance(entry, str):
        document, changes = world.find(write.type, entry, ancestors), {}
    elif write.action == "create":
        document, changes = entry, {}
    else:
        document, changes = world.find(write.type, entry["_id"], ancestors), entry
    updating = write.action == "update"
    fields = changes.keys() - {"_id"}
    if not fields <= _PLAYER_FIELDS.get(write.type, fields - {"ownership", "author"}):
        return False
    if any(
        _touches(changes.get("system"), path.split("."))
        for package in packages
        for path in package.gm_only_fields(write.type, document.get("type", ""))
    ):
        return False

    match write.type:
        case "ChatMessage" | "MeasuredTemplate":
            return document.get("author") == write.user
        case "Region":
            return write.action == "create" or _owns(write.user, document)
        case "Macro" if write.action == "create":
            return document.get("author") == write.user
        case "Macro":
            return _owns(write.user, document)
        case "User":
            return updating and document["_id"] == write.user
        case "Combat":
            return updating
        case "Combatant":
            return _owns(write.user, _actor_of_combatant(world, document))
        case "Token":
            return updating and _owns(write.user, world.actor_of(document))
        case "Item" | "ActiveEffect" if ancestors:
            return _owns(write.user, dict(ancestors).get("Actor", ancestors[0][1]))
        case "JournalEntryPage":
            return _owns(write.user, ancestors[0][1])
        case "Actor" | "Item" | "JournalEntry":
            return updating and _owns(write.user, document)
    return False


def _owns(user: str, document: Source | None) -> bool:
    ownership: dict[str, int] = document["ownership"] if document else {}
    return ownership.get(user, ownership.get("default", 0)) >= OWNER


def _actor_of_combatant(world: World, combatant: Source) -> Source | None:
    scene = world.get("Scene", combatant.get("sceneId"))
    for token in scene["tokens"] if scene else []:
        if token["_id"] == combatant.get("tokenId"):
            return world.actor_of(token)
    return world.get("Actor", combatant.get("actorId"))


def _touches(changes: object, path: list[str]) -> bool:
    """Whether an update writes or deletes the field at this path."""
    if not isinstance(changes, dict):
        return False
    head, *rest = path
    return f"-={head}" in changes or head in changes and (not rest or _touches(changes[head], rest))
