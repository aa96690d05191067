"""Who is listening on a port of this computer."""

import errno
import socket
from dataclasses import dataclass
from typing import Literal

import msgspec
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect

from ep_bridge.server.conversation import DOCTORS_WORLD
from ep_protocol.limits import DEFAULT_PORT, LOOPBACK, VERSION, Close
from ep_protocol.messages import Hello, Welcome

PATIENCE_SECONDS = 2


@dataclass(frozen=True, slots=True)
class Listener:
    state: Literal["free", "forbidden", "stranger", "other_bridge", "ours", "older", "newer"]
    version: str = "?"


_BY_CLOSE_CODE: dict[int | None, Listener] = {
    Close.UNPAIRED: Listener("other_bridge"),
    Close.BRIDGE_TOO_OLD: Listener("older"),
    Close.MODULE_TOO_OLD: Listener("newer"),
}


def listener_on(port: int, code: str | None) -> Listener:
    try:
        socket.create_server((LOOPBACK, port)).close()
    except OSError as error:
        if error.errno != errno.EADDRINUSE:
            return Listener("forbidden")
    else:
        return Listener("free")
    # The code goes only to a program that first refuses an empty one as a bridge does.
    unpaired = _greet(port, "")
    return _greet(port, code) if code and unpaired.state == "other_bridge" else unpaired


def spare_port(taken: int) -> int:
    """One to suggest. The port just after the usual one is the demo's."""
    return DEFAULT_PORT + (3 if taken == DEFAULT_PORT + 2 else 2)


def _greet(port: int, code: str) -> Listener:
    hello = Hello(code=code, protocol=VERSION, world=DOCTORS_WORLD)
    address = f"ws://{LOOPBACK}:{port}"
    try:
        # Given a socket, the library follows no redirect and uses no proxy.
        with (
            socket.create_connection((LOOPBACK, port), PATIENCE_SECONDS) as line,
            connect(address, sock=line, open_timeout=PATIENCE_SECONDS, close_timeout=1) as bridge,
        ):
            bridge.send(msgspec.json.encode(hello), text=True)
            welcome = msgspec.json.decode(bridge.recv(PATIENCE_SECONDS), type=Welcome)
            return Listener("ours", welcome.version) if code else Listener("stranger")
    except ConnectionClosed as closed:
        return _BY_CLOSE_CODE.get(closed.rcvd.code if closed.rcvd else None, Listener("stranger"))
    except (OSError, WebSocketException, ValueError, msgspec.DecodeError, RecursionError):
        return Listener("stranger")
