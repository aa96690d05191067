"""Finds out what is listening on a port of this computer, for `epbridge doctor`."""

import errno
import socket
from dataclasses import dataclass
from typing import Literal

import msgspec
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import connect

from ep_bridge.server.conversation import DOCTOR_WORLD
from ep_protocol.limits import DEFAULT_PORT, LOOPBACK, VERSION, Close
from ep_protocol.messages import Hello, Welcome

TIMEOUT_SECONDS = 2


@dataclass(frozen=True, slots=True)
class Listener:
    """What is on a port.

    "ours" is a bridge that accepts our pairing code, and "other_bridge" one that does not. "older"
    and "newer" are bridges with another protocol version. "stranger" is any other program, and
    "forbidden" a port on which we may not listen.
    """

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
    # An empty code is sent first. The real one follows only if the program refuses as a bridge
    # would, so that it is not handed to some other program.
    unpaired = _send_hello(port, "")
    return _send_hello(port, code) if code and unpaired.state == "other_bridge" else unpaired


def spare_port(taken: int) -> int:
    """A port to suggest in place of `taken`. It skips the default plus one, which the demo uses."""
    return DEFAULT_PORT + (3 if taken == DEFAULT_PORT + 2 else 2)


def _send_hello(port: int, code: str) -> Listener:
    hello = Hello(code=code, protocol=VERSION, world=DOCTOR_WORLD)
    address = f"ws://{LOOPBACK}:{port}"
    try:
        # We open the socket ourselves, so that the library follows no redirect and uses no proxy.
        with (
            socket.create_connection((LOOPBACK, port), TIMEOUT_SECONDS) as sock,
            connect(address, sock=sock, open_timeout=TIMEOUT_SECONDS, close_timeout=1) as bridge,
        ):
            bridge.send(msgspec.json.encode(hello), text=True)
            welcome = msgspec.json.decode(bridge.recv(TIMEOUT_SECONDS), type=Welcome)
            return Listener("ours", welcome.version) if code else Listener("stranger")
    except ConnectionClosed as closed:
        return _BY_CLOSE_CODE.get(closed.rcvd.code if closed.rcvd else None, Listener("stranger"))
    except (OSError, WebSocketException, ValueError, msgspec.DecodeError, RecursionError):
        return Listener("stranger")
