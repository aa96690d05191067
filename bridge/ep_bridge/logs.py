"""Logging: each event goes to a rotated file as JSON and, above debug level, to the terminal.

The terminal shows the event's `said` field, which is a `Phrase`, in the user's language:

    log.info("connected", world=world, said=say("log.connected", world=world))
"""

import logging
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from logging.handlers import RotatingFileHandler
from pathlib import Path
from threading import Semaphore
from typing import NoReturn

import msgspec
import structlog
from structlog.typing import EventDict

from .i18n import printable, render_or_key, terminal_language

LARGEST_LOG = 2_000_000
OLD_LOGS = 3
MOST_LINES_WAITING = 1000


class _RotatedFile(RotatingFileHandler):
    def doRollover(self) -> None:
        """Rotates the files, unless the log cannot be renamed, in which case it keeps growing.

        That happens on Windows while the log is open in an editor.
        """
        if self.stream:
            self.stream.close()
            self.stream = None
        # A trial rename comes first, because rotating deletes the oldest log before it renames this
        # one: each failure would otherwise cost an old log.
        live = Path(self.baseFilename)
        with suppress(OSError):
            live.replace(f"{live}.moving").replace(live)
            super().doRollover()


class _Terminal:
    """Prints from a thread of its own, and drops lines when too many are waiting.

    Printing blocks while the user selects text in the window or has pressed Ctrl-S, and the game
    must go on meanwhile.
    """

    def __init__(self) -> None:
        self._printer = ThreadPoolExecutor(max_workers=1)
        self._free_slots = Semaphore(MOST_LINES_WAITING)

    def show(self, sentence: str, traceback: str) -> None:
        lines = [f"{time.strftime('%H:%M:%S')}  {sentence}", *traceback.splitlines()]
        if self._free_slots.acquire(blocking=False):
            # The executor refuses new work once Python has begun to exit.
            with suppress(RuntimeError):
                self._printer.submit(self._print, "".join(f"{printable(line)}\n" for line in lines))

    def _print(self, text: str) -> None:
        with suppress(OSError, ValueError):
            print(text, end="", file=sys.stderr, flush=True)
        self._free_slots.release()


class _FromLibraries(logging.Handler):
    """Passes what libraries log through the standard `logging` on to structlog."""

    def emit(self, record: logging.LogRecord) -> None:
        level = min(record.levelno, logging.CRITICAL) // 10 * 10
        structlog.get_logger().log(level, record.getMessage(), exc_info=record.exc_info)


def start_logging(path: Path | None) -> None:
    """Sets up logging for the whole process. With no path, events go only to the terminal."""
    file = (
        _RotatedFile(path, maxBytes=LARGEST_LOG, backupCount=OLD_LOGS, encoding="utf-8")
        if path
        else logging.NullHandler()
    )
    terminal = _Terminal()
    # On a full disk, a traceback for each failed write would bury the message that explains it.
    logging.raiseExceptions = False

    def write(_logger: object, level: str, event: EventDict) -> NoReturn:
        said = event.pop("said", None)
        with suppress(ValueError):
            line = msgspec.json.encode({**event, "timestamp": datetime.now(UTC)}, enc_hook=repr)
            file.handle(logging.makeLogRecord({"msg": line.decode()}))
        if level != "debug":
            sentence = render_or_key(said, terminal_language()) if said else event["event"]
            terminal.show(sentence, event.get("exception", ""))
        raise structlog.DropEvent

    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            # Plain tracebacks: richer formatters show variables, which may hold the pairing code.
            structlog.processors.format_exc_info,
            write,
        ],
        logger_factory=structlog.ReturnLoggerFactory(),
        wrapper_class=structlog.make_filtering_bound_logger(logging.DEBUG),
    )
    logging.basicConfig(handlers=[_FromLibraries()], level=logging.WARNING, force=True)
