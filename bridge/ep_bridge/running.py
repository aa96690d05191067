"""Starting and stopping a bridge: its port, its data folder, and Ctrl-C."""

import asyncio
import errno
import signal
import socket
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path

import structlog

from ep_rules.dice import Source
from ep_rules.phrases import Refusal

from .conversation import Bridge, live_dice
from .journal import open_journal
from .logs import start_logging
from .pairing import Pairing, load_pairing
from .server import address_of, serving

log = structlog.get_logger()


def port_refusal(error: OSError, host: str, port: int) -> Refusal:
    if error.errno == errno.EADDRINUSE:
        return Refusal("port_taken", port=port)
    return Refusal("cannot_listen", host=host, port=port, detail=error.strerror or str(error))


@asynccontextmanager
async def running_bridge(
    host: str, port: int, folder: Path, source: Source = live_dice
) -> AsyncIterator[tuple[str, Pairing]]:
    """Yields the `ws://` address and the pairing, once the bridge is listening."""
    with ExitStack() as stack:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            listener = stack.enter_context(socket.create_server((host, port), family=family))
        except OSError as error:
            raise port_refusal(error, host, port) from None
        except TypeError as error:
            # This is how the socket module refuses a name that it cannot encode.
            raise Refusal("cannot_listen", host=host, port=port, detail=str(error)) from None
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(_sole_use(folder))
            pairing = load_pairing(folder)
            start_logging(folder / "bridge.log")
        except (OSError, sqlite3.Error) as error:
            detail = getattr(error, "strerror", None) or str(error)
            raise Refusal("folder_unusable", path=str(folder), detail=detail) from None
        journal = stack.enter_context(open_journal(folder / "journal.sqlite3"))
        async with serving(Bridge(pairing, journal, source), listener):
            yield address_of(listener), pairing
        log.info("stopped")


@contextmanager
def _sole_use(folder: Path) -> Iterator[None]:
    """Two bridges on one folder would grant two leases. SQLite's lock dies with its process."""
    with closing(sqlite3.connect(folder / "lock", timeout=0)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Refusal("folder_in_use", path=str(folder)) from None
            raise
        yield


async def until_stopped(announce: Callable[[], None]) -> None:
    """Wait for Ctrl-C or SIGTERM, calling `announce` once either would be caught."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    signals = (signal.SIGINT, signal.SIGTERM)
    for number in signals:
        # Not loop.add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    announce()
    await stop.wait()
    for number in signals:
        # A second Ctrl-C could otherwise reach a loop that has closed.
        signal.signal(number, signal.SIG_IGN)
