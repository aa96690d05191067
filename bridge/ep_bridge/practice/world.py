"""The world's database, held in memory."""

import json
import time
from dataclasses import dataclass
from typing import Any

from .source import (
    COLLECTIONS,
    EMBEDDED,
    Source,
    apply_delta,
    by_id,
    complete,
    merge,
    move_background_to_level,
    record_embedded,
)


class Refused(Exception):
    """The server will not make a write. The message is shown to whoever asked."""


@dataclass(frozen=True, slots=True)
class Write:
    """One request to change documents of one type under one parent.

    `data` holds sources to create, differences to apply or ids to delete.
    """

    action: str
    type: str
    user: str
    parent: str | None
    data: list[Any]
    options: Source

    @property
    def ids(self) -> list[str]:
        return [entry if self.action == "delete" else entry["_id"] for entry in self.data]


class World:
    def __init__(self, source: Source, generation: int) -> None:
        self.generation = generation
        defaults = {"id": "practice", "title": "Practice", "settings": {}, "seats": []}
        self.source: Source = json.loads(json.dumps(defaults | source))
        for kind, key in COLLECTIONS.items():
            self.source[key] = [complete(kind, each) for each in self.source.get(key, [])]
        for message in self.source["messages"]:
            message.setdefault("timestamp", round(time.time() * 1000))
        for scene in self.source["scenes"]:
            if generation >= 14:
                move_background_to_level(scene)
            for token in scene["tokens"]:
                self._complete_token(token)

    def _complete_token(self, token: Source) -> None:
        actor = self.get("Actor", token["actorId"]) or {}
        token.setdefault("name", actor.get("name", ""))
        if "img" in actor:
            token.setdefault("texture", {"src": actor["img"]})
        for kind, key in EMBEDDED["Actor"].items():
            for each in token["delta"].get(key, []):
                if not each.get("_tombstone"):
                    complete(kind, each)

    def get(self, kind: str, id_: str | None) -> Source | None:
        return by_id(self.source[COLLECTIONS[kind]]).get(id_ or "")

    def actor_of(self, token: Source) -> Source | None:
        """Return the world's actor for a linked token, and a merged copy for any other."""
        base = self.get("Actor", token["actorId"])
        return base if base is None or token["actorLink"] else apply_delta(base, token["delta"])

    def lineage(self, uuid: str | None) -> list[tuple[str, Source]]:
        """Return the type and source of each document that a UUID passes through."""
        parts = uuid.split(".") if uuid else []
        ancestors: list[tuple[str, Source]] = []
        if parts[:2] == ["Compendium", "world"]:
            ids = {pack["name"]: pack["_id"] for pack in self.source["packs"]}
            parts[1:3] = [ids.get(parts[2], parts[2])]
        for kind, id_ in zip(parts[::2], parts[1::2], strict=True):
            ancestors.append((kind, self.find(kind, id_, ancestors)))
        return ancestors

    def find(self, kind: str, id_: str, ancestors: list[tuple[str, Source]]) -> Source:
        found = by_id(self._siblings(kind, ancestors)).get(id_)
        if found is None:
            raise Refused(f'{kind} "{id_}" does not exist!')
        return found

    def _siblings(self, kind: str, ancestors: list[tuple[str, Source]]) -> list[Source]:
        if not ancestors:
            return list_of(self.source, COLLECTIONS[kind])
        parent_kind, parent = ancestors[-1]
        if parent_kind == "Token":
            actor = self.actor_of(parent)
            return [actor] if actor else []
        return list_of(parent, EMBEDDED[parent_kind][kind])

    def apply(self, write: Write) -> list[Source]:
        """Make the write, wholly or not at all, and return the top-level documents it touched."""
        if write.type == "Setting":
            self.source["settings"].update({each["_id"]: each["value"] for each in write.data})
            return []
        ancestors = self.lineage(write.parent)
        if (pack := dict(ancestors).get("Compendium")) and pack["locked"]:
            raise Refused(f'The compendium "{pack["label"]}" is locked.')
        token = dict(ancestors).get("Token")
        if token and write.type == "Actor":
            for changes in write.data:
                merge(token["delta"], {k: v for k, v in changes.items() if k != "_id"})
        else:
            self._change(write, ancestors)
            if token and (base := self.get("Actor", token["actorId"])):
                record_embedded(token["delta"], base, dict(ancestors)["Actor"])
        if write.type == "Combatant" and isinstance(write.options.get("combatTurn"), int):
            ancestors[0][1]["turn"] = write.options["combatTurn"]
        kind, ids = (
            (ancestors[0][0], [ancestors[0][1]["_id"]]) if ancestors else (write.type, write.ids)
        )
        if write.type == "Scene" and write.action != "delete":
            ids += self._keep_one_scene_active(write)
        return [{"type": kind, "id": id_, "source": self.get(kind, id_)} for id_ in ids]

    def _change(self, write: Write, ancestors: list[tuple[str, Source]]) -> None:
        siblings = self._siblings(write.type, ancestors)
        if write.action == "create":
            taken = set(by_id(siblings))
            for source in write.data:
                if complete(write.type, source)["_id"] in taken:
                    raise Refused(f'The {write.type} id "{source["_id"]}" already exists.')
                taken.add(source["_id"])
                if (not ancestors or write.type == "Region") and "ownership" in source:
                    source["ownership"].setdefault(write.user, 3)
            siblings.extend(write.data)
            return
        targets = [self.find(write.type, id_, ancestors) for id_ in write.ids]
        if write.action == "delete":
            siblings[:] = [each for each in siblings if each not in targets]
            return
        for target, changes in zip(targets, write.data, strict=True):
            merge(target, changes)

    def _keep_one_scene_active(self, write: Write) -> list[str]:
        activated = [each["_id"] for each in write.data if each.get("active")]
        if not activated:
            return []
        others = [s for s in self.source["scenes"] if s["active"] and s["_id"] != activated[-1]]
        for scene in others:
            scene["active"] = False
        return [scene["_id"] for scene in others]


def list_of(source: Source, key: str) -> list[Source]:
    documents: list[Source] = source[key]
    return documents
