"""Events go to a rotated file as JSON, and to the terminal as the phrase that each has `said`."""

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
        """Windows cannot rename a file that is open in an editor. It then just grows a little."""
        if self.stream:
            self.stream.close()
            self.stream = None
        # Tried first, since rotating drops the oldest file before it comes to this one.
        live = Path(self.baseFilename)
        with suppress(OSError):
            live.replace(f"{live}.moving").replace(live)
            super().doRollover()


class _Terminal:
    """Selecting text in a window, or Ctrl-S, pauses whoever prints. That must not be the game."""

    def __init__(self) -> None:
        self._printer = ThreadPoolExecutor(max_workers=1)
        self._room = Semaphore(MOST_LINES_WAITING)

    def show(self, sentence: str, traceback: str) -> None:
        lines = [f"{time.strftime('%H:%M:%S')}  {sentence}", *traceback.splitlines()]
        if self._room.acquire(blocking=False):
            # It takes no more work once Python has begun to exit.
            with suppress(RuntimeError):
                self._printer.submit(self._print, "".join(f"{printable(line)}\n" for line in lines))

    def _print(self, text: str) -> None:
        with suppress(OSError, ValueError):
            print(text, end="", file=sys.stderr, flush=True)
        self._room.release()


class _FromLibraries(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        level = min(record.levelno, logging.CRITICAL) // 10 * 10
        structlog.get_logger().log(level, record.getMessage(), exc_info=record.exc_info)


def start_logging(path: Path | None) -> None:
    """With no path, only to the terminal."""
    file = (
        _RotatedFile(path, maxBytes=LARGEST_LOG, backupCount=OLD_LOGS, encoding="utf-8")
        if path
        else logging.NullHandler()
    )
    terminal = _Terminal()
    # On a full disk, failing to log must not hide the message that says so.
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
            # Unlike the richer formatters, it shows no variables, and so never the pairing code.
            structlog.processors.format_exc_info,
            write,
        ],
        logger_factory=structlog.ReturnLoggerFactory(),
        wrapper_class=structlog.make_filtering_bound_logger(logging.DEBUG),
    )
    logging.basicConfig(handlers=[_FromLibraries()], level=logging.WARNING, force=True)
