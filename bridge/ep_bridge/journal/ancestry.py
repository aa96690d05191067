"""Works out which of the journal's outcomes are in a world's past.

A world stores only its head, the id of its last outcome, and a journal knows only the outcomes that
it recorded. To let a world move between bridges, an id also says where the world left each other
journal.

For example, after `a10` on a desktop, a laptop's outcomes are `b1-a10`, `b2-a10`, and so on. When
the world comes back with the head `b2-a10`, the desktop goes on from `a10`, with `a11-b2`. The head
is saved with the world, so a restored backup names its own past.
"""

import re
import secrets
from collections.abc import Iterator
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

# An id names another journal's outcome by its first 11 digits, so that five fit in a `Key`.
_SHORT_ID = re.compile(r"(?:^|-)([0-9a-f]{11})")
_MOST_OTHER_JOURNALS = 5

_SEGMENT = """SELECT tip.id, tip.branch, tip.depth, root.parent FROM outcomes AS tip
    JOIN outcomes AS root ON root.id = tip.branch WHERE tip.id BETWEEN ? AND ?"""


class Segment(NamedTuple):
    """The start of a branch, up to and including the outcome `last`, which is at `depth`.

    `parent` is the outcome before the branch's first.
    """

    last: str
    branch: str
    depth: int
    parent: str | None


def branch_depths(connection: Connection, head: str | None) -> dict[str, int]:
    """For each branch in the past of `head`, the greatest depth that is still in that past."""
    return {segment.branch: segment.depth for segment in segments(connection, head)}


def segments(connection: Connection, head: str | None) -> Iterator[Segment]:
    """The past of `head`, one segment for each branch, latest first."""
    while head and (segment := _recorded(connection, head) or _left_at(connection, head)):
        yield segment
        head = segment.parent


def new_id(connection: Connection) -> str:
    """A new id for an outcome or a card: 16 hexadecimal digits, a valid chat message id too."""
    return _file_prefix(connection) + secrets.token_hex(7)[1:]


def outcome_id(connection: Connection, own: str, head: str | None) -> str:
    """The full id of an outcome that follows `head`.

    It is `own`, which comes from `new_id`, and then where the world left each other journal.
    """
    # Ids from version 0.1.0 name no other journal, so the last foreign outcome is read too.
    foreign = head
    while foreign and (segment := _recorded(connection, foreign)):
        foreign = segment.parent
    named = dict.fromkeys(_SHORT_ID.findall(f"{head or ''}-{foreign or ''}"))
    elsewhere = [s for s in named if not (s.startswith(own[:3]) and _find(connection, s))]
    return "-".join((own, *elsewhere[:_MOST_OTHER_JOURNALS]))


def _file_prefix(connection: Connection) -> str:
    """The first three digits of this journal's ids, taken from the file's inode number.

    A copy of the file has another number, so it counts as another journal.
    """
    (_, _, path) = connection.execute("PRAGMA database_list").fetchone()
    try:
        return f"{Path(path).stat().st_ino % 0xFFF:03x}"
    except OSError:
        return "fff"


def _recorded(connection: Connection, outcome: str) -> Segment | None:
    row = connection.execute(_SEGMENT, (outcome, outcome)).fetchone()
    return Segment(*row) if row else None


def _find(connection: Connection, short: str) -> Segment | None:
    row = connection.execute(_SEGMENT, (short, f"{short}~")).fetchone()
    return Segment(*row) if row else None


def _left_at(connection: Connection, foreign: str) -> Segment | None:
    """Where the world left this journal, according to the id of another journal's outcome."""
    found = (_find(connection, short) for short in _SHORT_ID.findall(foreign))
    return next(filter(None, found), None)
