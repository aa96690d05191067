"""How a bridge is told to stop: Ctrl-C, SIGTERM, or a file that `epbridge stop` leaves for it.

`epbridge stop` uses a file in the data folder rather than a signal because a file works on every
platform, can be written only by the folder's owner, and cannot reach the wrong process.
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
POLL_SECONDS = 0.5
TIMEOUT_SECONDS = 20


async def until_stopped(folder: Path, announce: Callable[[], None]) -> None:
    """Waits for a request to stop. `announce` is called as soon as none would be missed."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    signals = (signal.SIGINT, signal.SIGTERM)
    for number in signals:
        # Not loop.add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    # A request file that is already there was meant for an earlier bridge.
    _take_request(folder)
    announce()
    while not (stop.is_set() or _take_request(folder)):
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), POLL_SECONDS)
    for number in signals:
        # A second Ctrl-C is ignored, since its handler could run after the event loop has closed.
        signal.signal(number, signal.SIG_IGN)


def stop_bridge(folder: Path) -> bool:
    """Stops the bridge on this folder and waits for it to end. False if none was running."""
    if not in_use(folder):
        return False
    deadline = time.monotonic() + TIMEOUT_SECONDS
    try:
        while in_use(folder):
            if time.monotonic() > deadline:
                raise Refusal("did_not_stop", path=str(folder))
            # Written on every round, because a bridge that is still starting deletes the file.
            (folder / REQUEST_FILE).touch()
            time.sleep(POLL_SECONDS / 5)
    except OSError as error:
        raise refusal_to_start(error, folder) from None
    finally:
        _take_request(folder)
    return True


def _take_request(folder: Path) -> bool:
    """Deletes the request file, and returns whether there was one."""
    try:
        (folder / REQUEST_FILE).unlink()
    except OSError:
        return False
    return True
