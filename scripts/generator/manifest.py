"""The Actor and Item types that the module's manifest declares to Foundry."""

import json
from collections.abc import Iterable

from .data_models import html_fields
from .javascript import formatted
from .stored_shapes import Documents


def with_document_types(manifest: str, games: Iterable[Documents]) -> str:
    """The text of `module.json`, with its `documentTypes` written anew."""
    declared: dict[str, dict[str, object]] = {"Actor": {}, "Item": {}}
    for game in games:
        for document, types in (("Actor", game.actors), ("Item", game.items)):
            for name, record in types.items():
                html = html_fields(record)
                # Foundry itself puts the module's id before each name.
                declared[document][name.partition(".")[2]] = {"htmlFields": html} if html else {}
    updated = json.loads(manifest) | {"documentTypes": declared}
    return formatted(json.dumps(updated, ensure_ascii=False), "module.json")
