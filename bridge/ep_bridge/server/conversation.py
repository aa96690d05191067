"""One connection, as frames in and messages out. It does no I/O of its own on the network."""

import logging
import sqlite3
from collections.abc import Callable
from operator import call

import structlog
from msgspec import Struct, field

from ep_bridge import shipped
from ep_bridge.i18n import render
from ep_bridge.journal.database import refusal_in_play
from ep_bridge.journal.journal import Journal
from ep_bridge.play.budget import Budget
from ep_bridge.play.live_dice import live_dice
from ep_bridge.play.requests import RequestHandler, Scheduler
from ep_protocol import codec
from ep_protocol.limits import MOST_CONNECTIONS, OLDEST_VERSION, VERSION, Close
from ep_protocol.messages import Beat, Refused, Reply, Welcome
from ep_rules.dice import Source
from ep_rules.phrases import Refusal, say

from .leases import Leases, Seat
from .pairing import Pairing

log = structlog.get_logger()

# `epbridge doctor` names a world of its own, so that no table's lease is touched.
DOCTORS_WORLD = "epbridge-doctor"


class Bridge(Struct, frozen=True):
    """What all connections share."""

    pairing: Pairing
    journal: Journal
    source: Source = live_dice
    leases: Leases = field(default_factory=Leases)
    budget: Budget = field(default_factory=Budget)
    after_reply: Scheduler = call


class TurnedAway(Exception):
    def __init__(self, code: Close, reason: str, *, notable: bool = True) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason
        self.notable = notable


def unpaired(*, notable: bool = True) -> TurnedAway:
    """The one answer for silence, rubbish and a wrong code, so that none teaches anything."""
    return TurnedAway(
        Close.UNPAIRED, "The first message must carry the pairing code.", notable=notable
    )


class Conversation:
    """Begins with a `Hello` frame or raises `TurnedAway`. The caller must `end` it."""

    def __init__(self, bridge: Bridge, first: str | bytes, notify: Callable[[], None]) -> None:
        world = admit(bridge.pairing, first)
        if len(bridge.leases) >= MOST_CONNECTIONS:
            raise TurnedAway(Close.CROWDED, "The bridge has too many connections.")
        self._leases = bridge.leases
        self._seat = Seat(world, notify)
        self._referee = RequestHandler(
            world, bridge.journal, bridge.source, bridge.budget, bridge.after_reply
        )
        self._leases.join(self._seat)
        self.welcome = Welcome(bridge.pairing.bridge, shipped.version())
        self._level = logging.DEBUG if world == DOCTORS_WORLD else logging.INFO
        lease, said = self._leases.holds(self._seat), say("log.connected", world=world)
        log.log(self._level, "connected", world=world, lease=lease, said=said)

    def end(self) -> None:
        self._leases.leave(self._seat)
        world = self._seat.world
        log.log(self._level, "disconnected", world=world, said=say("log.disconnected", world=world))

    def beat(self) -> Beat:
        self._leases.pass_on_if_silent(self._seat.world)
        return Beat(self._leases.holds(self._seat))

    def receive(self, frame: str | bytes) -> Reply:
        """Every frame gets one reply, and no frame ends the conversation."""
        self._leases.hear(self._seat)
        try:
            request = codec.decode_request(frame)
        except Refusal as refusal:
            return self._refuse(codec.seq_of(frame), refusal)
        try:
            if not self._leases.holds(self._seat):
                raise Refusal("no_lease")
            return self._referee.answer(request)
        except Refusal as refusal:
            return self._refuse(request.seq, refusal)
        except sqlite3.Error as error:
            failure = refusal_in_play(error)
            log.error(failure.code, world=self._seat.world, cause=str(error), said=failure.phrase)
            return self._refuse(request.seq, failure)
        except Exception:
            log.exception("request_failed", world=self._seat.world, said=say("log.failed"))
            return self._refuse(request.seq, Refusal("internal"))

    def _refuse(self, seq: int | None, refusal: Refusal) -> Refused:
        # A dialog asks for a preview at every key press, half-typed dice included.
        log.debug("refused", world=self._seat.world, code=refusal.code)
        message = render(refusal.phrase, "en")
        return Refused(seq, refusal.code, refusal.phrase, message, refusal.remedies)


def admit(pairing: Pairing, frame: str | bytes) -> str:
    """The world that a good `Hello` names."""
    try:
        credentials = codec.decode_credentials(frame)
        if not pairing.admits(credentials.code):
            # An empty code is no guess: it is how the doctor asks whether this is a bridge.
            raise unpaired(notable=bool(credentials.code))
        if credentials.protocol < OLDEST_VERSION:
            raise TurnedAway(Close.MODULE_TOO_OLD, "Update the module: run epbridge install.")
        if credentials.protocol > VERSION:
            raise TurnedAway(Close.BRIDGE_TOO_OLD, "Update the bridge: the module is newer.")
        hello = codec.decode_hello(frame)
    except Refusal:
        raise unpaired() from None
    if hello.bridge not in (None, pairing.bridge):
        raise TurnedAway(Close.OTHER_BRIDGE, "This world is paired with another bridge.")
    return hello.world
