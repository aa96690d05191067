"""The websocket server: a thin layer that carries frames to and from a `Conversation`."""

import asyncio
import ipaddress
import logging
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus
from typing import cast
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from ep_protocol.codec import encode
from ep_protocol.limits import (
    BEAT_SECONDS,
    HELLO_SECONDS,
    LARGEST_HELLO,
    LARGEST_MESSAGE,
    MOST_UNPAIRED,
    Close,
)

from .conversation import Bridge, Conversation, TurnedAway, admit, unpaired
from .pairing import Pairing
from .unpaired import UnpairedConnection, UnpairedConnections

# With HELLO_SECONDS, these see a stranger out in under ten seconds.
_OPEN_SECONDS = 3
_CLOSE_SECONDS = 1


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"ws://[{host}]:{port}" if ":" in host else f"ws://{host}:{port}"


def serving(bridge: Bridge, listener: socket.socket) -> AbstractAsyncContextManager[None]:
    return _listening(listener, partial(_converse, bridge))


def serve_startup_error(
    pairing: Pairing, code: Close, listener: socket.socket
) -> AbstractAsyncContextManager[None]:
    """A bridge that cannot start. Only a client with the right code learns why."""

    async def excuse(visitor: UnpairedConnection) -> None:
        admit(pairing, await _first_frame(visitor))
        await visitor.close(code, "The bridge cannot start: see its terminal.")

    return _listening(listener, excuse)


@asynccontextmanager
async def _listening(
    listener: socket.socket, attend: Callable[[UnpairedConnection], Awaitable[None]]
) -> AsyncIterator[None]:
    lobby = UnpairedConnections()
    # The library logs a traceback for every port probe and every closed browser tab.
    logging.getLogger("websockets").setLevel(logging.CRITICAL)

    async def receive(connection: ServerConnection) -> None:
        with suppress(ConnectionClosed):
            try:
                await attend(cast(UnpairedConnection, connection))
            except TurnedAway as refusal:
                if refusal.notable:
                    lobby.note(refusal.code.name.lower())
                await connection.close(refusal.code, refusal.reason)

    async with serve(
        receive,
        sock=listener,
        create_connection=cast(type[UnpairedConnection], partial(UnpairedConnection, lobby)),
        # The loop accepts this many at a go, and they must not push each other out unheard.
        backlog=MOST_UNPAIRED // 8,
        # A paired client that sends without reading is not read either.
        max_queue=4,
        process_request=_check_host if is_loopback(listener.getsockname()[0]) else None,
        max_size=LARGEST_HELLO,
        open_timeout=_OPEN_SECONDS,
        close_timeout=_CLOSE_SECONDS,
        # On loopback, deflate costs more time than it saves.
        compression=None,
        server_header=None,
    ):
        # The system's own queue may be longer than that.
        listener.listen()
        yield


def _check_host(connection: ServerConnection, request: Request) -> Response | None:
    """A page that rebinds its own host name to 127.0.0.1 still sends that name."""
    with suppress(ValueError, LookupError):
        if is_loopback(urlsplit(f"//{request.headers['Host']}").hostname):
            return None
    return connection.respond(HTTPStatus.FORBIDDEN, "Forbidden\n")


async def _converse(bridge: Bridge, connection: UnpairedConnection) -> None:
    lease_moved = asyncio.Event()
    conversation = Conversation(bridge, await _first_frame(connection), lease_moved.set)
    connection.admit()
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
