"""The history that a GM downloads from Foundry."""

from ep_protocol.history import LONGEST_EXPORT, MOST_EXPORTED
from ep_protocol.messages import Export, ExportReply
from ep_rules.phrases import Refusal

from .archive import Archive
from .formats import FORMATS
from .recap import Recap


def export(archive: Archive, world: str, request: Export) -> ExportReply:
    cards = archive.cards(request.head, evening=request.evening, most=MOST_EXPORTED + 1)
    if not cards:
        raise Refusal("no_history")
    if len(cards) > MOST_EXPORTED:
        raise Refusal("history_too_long")
    recap = Recap(archive, world, cards, request.language, public=request.public)
    pieces, length = [], 0
    for piece in FORMATS[request.format](recap):
        pieces.append(piece)
        if (length := length + len(piece)) > LONGEST_EXPORT:
            raise Refusal("history_too_long")
    if recap.unreadable:
        raise Refusal("history_damaged")
    return ExportReply(request.seq, "".join(pieces))
