"""How a bridge is told to stop: Ctrl-C, SIGTERM, or a file that `epbridge stop` leaves for it.

A file works on every platform, needs the owner's rights, and cannot reach the wrong process.
"""

import asyncio
import signal
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ep_bridge.journal.database import refusal_to_start
from ep_rules.phrases import Refusal

from .data_folder import in_use

REQUEST_FILE = "stop"
LOOK_SECONDS = 0.5
PATIENCE_SECONDS = 20


async def until_stopped(folder: Path, announce: Callable[[], None]) -> None:
    """Calls `announce` once any way of stopping would be noticed."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    signals = (signal.SIGINT, signal.SIGTERM)
    for number in signals:
        # Not loop.add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    # One that is already there was meant for an earlier bridge.
    _take_request(folder)
    announce()
    while not (stop.is_set() or _take_request(folder)):
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), LOOK_SECONDS)
    for number in signals:
        # A second Ctrl-C could otherwise reach a loop that has closed.
        signal.signal(number, signal.SIG_IGN)


def stop_bridge(folder: Path) -> bool:
    """Returns once the folder is free, and says whether a bridge was running on it."""
    if not in_use(folder):
        return False
    deadline = time.monotonic() + PATIENCE_SECONDS
    try:
        while in_use(folder):
            if time.monotonic() > deadline:
                raise Refusal("did_not_stop", path=str(folder))
            # Each time, since a bridge that was only starting has thrown the last one away.
            (folder / REQUEST_FILE).touch()
            time.sleep(LOOK_SECONDS / 5)
    except OSError as error:
        raise refusal_to_start(error, folder) from None
    finally:
        _take_request(folder)
    return True


def _take_request(folder: Path) -> bool:
    try:
        (folder / REQUEST_FILE).unlink()
    except OSError:
        return False
    return True
