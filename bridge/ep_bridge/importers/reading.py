"""A whole import, from a file to its characters. It is what a worker process runs."""

import msgspec

from ep_protocol.imports import MOST_SHEETS_MB, Imported
from ep_protocol.messages import Read, ReadReply
from ep_rules.phrases import Refusal
from ep_rules.world_settings import WorldSettings

from .build import Builder
from .decoding import unpack
from .draft import Draft
from .formats import detect


def answer(request: Read) -> ReadReply:
    found = characters_in(unpack(request.file), request.table)
    return ReadReply(request.seq, tuple(actor for _, actor in found))


def characters_in(data: bytes, settings: WorldSettings) -> list[tuple[Draft, Imported]]:
    """What a file says of each character, and the actor that follows from it.

    Refuses the file as soon as its actors are too large for one reply.
    """
    found, size = [], 0
    for draft in detect.read(data):
        actor = Builder(draft, settings).build()
        size += len(msgspec.json.encode(actor))
        if size > MOST_SHEETS_MB << 20:
            raise Refusal("import_too_much", limit=MOST_SHEETS_MB)
        found.append((draft, actor))
    return found
