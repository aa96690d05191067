"""Limits on connections that have not yet given the pairing code: how many, and how many bytes."""

import asyncio
import time
from typing import Any

import structlog
from websockets.asyncio.server import ServerConnection

from ep_protocol.limits import LARGEST_HELLO, MOST_UNPAIRED
from ep_rules.phrases import say

log = structlog.get_logger()

# Bytes allowed for the HTTP request that opens a websocket. It can be large, because browsers send
# a host's cookies to every one of its ports.
_LARGEST_UPGRADE = 32 * 1024
_SECONDS_BETWEEN_WARNINGS = 10


class UnpairedConnections:
    """The connections that have yet to give the code. When there are too many, the oldest is cut.

    The module sends its code at once, so idle connections cannot keep it out.
    """

    def __init__(self) -> None:
        self._waiting: dict[UnpairedConnection, None] = {}
        self._next_warning: dict[str, float] = {}

    def enter(self, connection: "UnpairedConnection") -> None:
        self._waiting[connection] = None
        if len(self._waiting) > MOST_UNPAIRED:
            self.drop(next(iter(self._waiting)))

    def leave(self, connection: "UnpairedConnection") -> None:
        self._waiting.pop(connection, None)

    def drop(self, connection: "UnpairedConnection") -> None:
        self.leave(connection)
        connection.transport.abort()

    def warn(self, why: str) -> None:
        """Logs that a connection was turned away, at most once in a while for each reason.

        A flood would otherwise fill the terminal, and push the game's events out of the log.
        """
        if time.monotonic() >= self._next_warning.get(why, 0):
            self._next_warning[why] = time.monotonic() + _SECONDS_BETWEEN_WARNINGS
            said = say("log.turned_away", why=say(f"link.{why}.label"))
            log.warning("turned_away", why=why, said=said)


class UnpairedConnection(ServerConnection):
    """A connection that is cut if it sends too many bytes before `admit` is called.

    The library's limit on a message's size is not enough: it ignores pings and empty fragments.
    """

    def __init__(self, unpaired: UnpairedConnections, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._unpaired = unpaired
        self._bytes_left: int | None = _LARGEST_UPGRADE + LARGEST_HELLO

    def admit(self) -> None:
        self._unpaired.leave(self)
        self._bytes_left = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._unpaired.enter(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._unpaired.leave(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._bytes_left is not None:
            self._bytes_left -= len(data)
            if self._bytes_left < 0:
                return self._unpaired.drop(self)
            if self.request is not None:
                # The HTTP request is over, so what it did not use is withdrawn.
                self._bytes_left = min(self._bytes_left, 2 * LARGEST_HELLO)
        return super().data_received(data)
