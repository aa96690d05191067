"""What the journal keeps of one intent, and that as bytes."""

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ep_bridge.cards.state import CardState
from ep_bridge.stored_json import Damaged, read_back
from ep_protocol.intents import Intent
from ep_protocol.messages import Sender
from ep_protocol.outcomes import Outcome, Patches
from ep_rules.bounds import Key, Record, Uuid
from ep_rules.dice import Die
from ep_rules.effects import Effect
from ep_rules.report import Report
from ep_rules.world_settings import WorldSettings

from .upgrades import ENTRY_VERSION, upgraded


class Issued(Record, frozen=True):
    """An outcome less its card, which the case tells in full."""

    id: Key
    parent: Key | None
    patches: Patches
    gone: tuple[Uuid, ...]
    waiting: bool


class Entry(Record, frozen=True):
    """One intent and what came of it. `others` are the cards that were undone with this one.

    `version` is that of the release that played it, whatever `format` it has been upgraded to.
    """

    sender: Sender
    intent: Intent
    table: WorldSettings
    case: CardState
    outcome: Issued
    others: tuple[CardState, ...] = ()
    version: int = ENTRY_VERSION
    format: int = ENTRY_VERSION

    def case_of(self, card: str) -> CardState:
        return next(case for case in (self.case, *self.others) if case.card == card)

    def to_outcome(self) -> Outcome:
        issued = self.outcome
        card = self.case.to_card(waiting=issued.waiting)
        others = tuple(other.to_card(waiting=False) for other in self.others)
        return Outcome(issued.id, issued.parent, card, issued.patches, issued.gone, others)


class Receipt(Struct):
    """All that an acknowledgement needs to read of an entry."""

    outcome: Issued


class _Format(Struct):
    format: int = 1


class _WorkedOut(Struct):
    """The rest of an entry repeats these, or was checked as it came from a request or a row."""

    dice: tuple[Die, ...]
    report: Report
    effects: tuple[Effect, ...]
    outcome: Issued


def encode_entry(entry: Entry) -> bytes:
    """Bounds are checked only on decoding, and an unreadable entry would block its world."""
    # The report is most of what is checked, so it is encoded once for both uses.
    case = replace(entry.case, report=msgspec.Raw(msgspec.json.encode(entry.case.report)))
    new = _WorkedOut(case.dice, case.report, case.effects, entry.outcome)
    msgspec.json.decode(msgspec.json.encode(new), type=_WorkedOut)
    return msgspec.json.encode(replace(entry, case=case))


def read_entry(blob: bytes) -> Entry:
    if (version := read_back(_Format, blob).format) < ENTRY_VERSION:
        try:
            blob = msgspec.json.encode(upgraded(msgspec.json.decode(blob), version))
        except (LookupError, TypeError, AttributeError) as error:
            raise Damaged(repr(error)) from None
    return read_back(Entry, blob)
