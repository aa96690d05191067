"""Starting a bridge: its port, its data folder and its journal."""

import asyncio
import errno
import gc
import socket
from collections.abc import AsyncIterator, Coroutine
from contextlib import ExitStack, asynccontextmanager, suppress
from pathlib import Path

import structlog

from ep_bridge.journal.database import refusal_to_start
from ep_bridge.journal.journal import JOURNAL_FILE, open_journal
from ep_bridge.logs import start_logging
from ep_bridge.play.live_dice import live_dice
from ep_protocol.limits import Close
from ep_rules.dice import Source
from ep_rules.phrases import Refusal, say

from .conversation import Bridge
from .data_folder import locked
from .pairing import Pairing, load_pairing, read_pairing
from .websocket import address_of, serve_startup_error, serving

log = structlog.get_logger()

# How long a bridge that cannot start keeps listening, to tell Foundry why. The module tries to
# connect every 1.5 seconds, so this covers two tries.
STARTUP_ERROR_SECONDS = 3.5
# At Python's default of 700, the garbage collector would run during most actions, for nothing.
OBJECTS_BETWEEN_COLLECTIONS = 20_000


def run_server(main: Coroutine[None, None, None]) -> None:
    """Like `asyncio.run`, but with the selector loop on Windows too.

    Its default loop stops listening for good if a connection is reset before it is accepted, as
    when a tab is closed while it connects.
    """
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(main)


def port_refusal(error: OSError, host: str, port: int) -> Refusal:
    if error.errno == errno.EADDRINUSE:
        return Refusal("port_taken", port=port)
    return Refusal("cannot_listen", host=host, port=port, detail=error.strerror or str(error))


@asynccontextmanager
async def running_bridge(
    host: str, port: int, folder: Path, source: Source = live_dice
) -> AsyncIterator[tuple[str, Pairing]]:
    """Runs a bridge for the length of the block, and yields its `ws://` address and pairing."""
    with ExitStack() as stack:
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            listener = stack.enter_context(socket.create_server((host, port), family=family))
        except OSError as error:
            raise port_refusal(error, host, port) from None
        except TypeError as error:
            # The socket module raises TypeError for a host name that it cannot encode.
            raise Refusal("cannot_listen", host=host, port=port, detail=str(error)) from None
        try:
            stack.enter_context(locked(folder))
            pairing = load_pairing(folder)
            try:
                start_logging(folder / "bridge.log")
            except OSError as error:
                raise refusal_to_start(error, folder) from None
            journal = stack.enter_context(open_journal(folder / JOURNAL_FILE))
        except Refusal as refusal:
            await _tell_foundry(refusal, folder, listener)
            raise
        bridge = Bridge(pairing, journal, source, after_reply=asyncio.get_running_loop().call_soon)
        stack.enter_context(bridge.budget.enforced())
        gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
        async with serving(bridge, listener):
            yield address_of(listener), pairing
        log.info("stopped", said=say("log.stopped"))


async def _tell_foundry(refusal: Refusal, folder: Path, listener: socket.socket) -> None:
    """Listens for a few seconds, to tell any GM tab that connects why the bridge cannot start."""
    with suppress(Refusal):
        code, pairing = Close.__members__.get(refusal.code.upper()), read_pairing(folder)
        if code and pairing:
            if not structlog.is_configured():
                start_logging(None)
            async with serve_startup_error(pairing, code, listener):
                await asyncio.sleep(STARTUP_ERROR_SECONDS)
