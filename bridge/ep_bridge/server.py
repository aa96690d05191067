"""The websocket server: a thin layer that carries frames to and from a `Conversation`."""

import asyncio
import ipaddress
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus
from urllib.parse import urlsplit

import structlog
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from ep_protocol.codec import encode
from ep_protocol.limits import BEAT_SECONDS, HELLO_SECONDS, LARGEST_HELLO, LARGEST_MESSAGE

from .conversation import Bridge, Conversation, TurnedAway, unpaired

log = structlog.get_logger()


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"ws://[{host}]:{port}" if ":" in host else f"ws://{host}:{port}"


@asynccontextmanager
async def serving(bridge: Bridge, listener: socket.socket) -> AsyncIterator[None]:
    async with serve(
        partial(_attend, bridge),
        sock=listener,
        process_request=_check_host if is_loopback(listener.getsockname()[0]) else None,
        max_size=LARGEST_HELLO,
        # With HELLO_SECONDS, these see a stranger out in under ten seconds.
        open_timeout=3,
        close_timeout=1,
        # On loopback, deflate costs more time than it saves.
        compression=None,
        server_header=None,
    ):
        yield


def _check_host(connection: ServerConnection, request: Request) -> Response | None:
    """A page that rebinds its own host name to 127.0.0.1 still sends that name."""
    with suppress(ValueError, LookupError):
        if is_loopback(urlsplit(f"//{request.headers['Host']}").hostname):
            return None
    return connection.respond(HTTPStatus.FORBIDDEN, "Forbidden\n")


async def _attend(bridge: Bridge, connection: ServerConnection) -> None:
    lease_moved = asyncio.Event()
    with suppress(ConnectionClosed):
        try:
            conversation = Conversation(bridge, await _first_frame(connection), lease_moved.set)
        except TurnedAway as refusal:
            log.warning("turned_away", why=refusal.code.name.lower())
            await connection.close(refusal.code, refusal.reason)
            return
        connection.protocol.max_message_size = LARGEST_MESSAGE
        heart = asyncio.create_task(_beat(connection, conversation, lease_moved))
        try:
            # Browsers deliver binary frames as Blobs, which JSON.parse rejects.
            await connection.send(encode(conversation.welcome), text=True)
            async for frame in connection:
                await connection.send(encode(conversation.receive(frame)), text=True)
        finally:
            heart.cancel()
            conversation.end()


async def _first_frame(connection: ServerConnection) -> str | bytes:
    try:
        return await asyncio.wait_for(connection.recv(), HELLO_SECONDS)
    except TimeoutError:
        raise unpaired() from None


async def _beat(
    connection: ServerConnection, conversation: Conversation, lease_moved: asyncio.Event
) -> None:
    """The bridge keeps time, because a background tab's own timers slow to one a minute."""
    with suppress(ConnectionClosed):
        while True:
            lease_moved.clear()
            await connection.send(encode(conversation.beat()), text=True)
            with suppress(TimeoutError):
                async with asyncio.timeout(BEAT_SECONDS):
                    await lease_moved.wait()
