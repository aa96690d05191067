"""Connections that have not shown the pairing code: few, small, and soon gone."""

import asyncio
import time
from typing import Any

import structlog
from websockets.asyncio.server import ServerConnection

from ep_protocol.limits import LARGEST_HELLO, MOST_UNPAIRED
from ep_rules.phrases import say

log = structlog.get_logger()

# Browsers send a host's cookies to every one of its ports.
_LARGEST_UPGRADE = 32 * 1024
_QUIET_SECONDS = 10


class UnpairedConnections:
    """When it is full the oldest goes, so a relay, which speaks at once, always finds room."""

    def __init__(self) -> None:
        self._waiting: dict[UnpairedConnection, None] = {}
        self._quiet_until: dict[str, float] = {}

    def enter(self, visitor: "UnpairedConnection") -> None:
        self._waiting[visitor] = None
        if len(self._waiting) > MOST_UNPAIRED:
            self.expel(next(iter(self._waiting)))

    def leave(self, visitor: "UnpairedConnection") -> None:
        self._waiting.pop(visitor, None)

    def expel(self, visitor: "UnpairedConnection") -> None:
        self.leave(visitor)
        visitor.transport.abort()

    def note(self, why: str) -> None:
        """A flood must not fill the terminal, or rotate the evening out of the log."""
        if time.monotonic() >= self._quiet_until.get(why, 0):
            self._quiet_until[why] = time.monotonic() + _QUIET_SECONDS
            said = say("log.turned_away", why=say(f"link.{why}.label"))
            log.warning("turned_away", why=why, said=said)


class UnpairedConnection(ServerConnection):
    """Counts a stranger's bytes, since pings and empty fragments are under no message's limit."""

    def __init__(self, lobby: UnpairedConnections, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._lobby = lobby
        self._allowance: int | None = _LARGEST_UPGRADE + LARGEST_HELLO

    def admit(self) -> None:
        self._lobby.leave(self)
        self._allowance = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._lobby.enter(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._lobby.leave(self)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._allowance is not None:
            self._allowance -= len(data)
            if self._allowance < 0:
                return self._lobby.expel(self)
            if self.request is not None:
                self._allowance = min(self._allowance, 2 * LARGEST_HELLO)
        return super().data_received(data)
