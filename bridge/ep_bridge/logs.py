"""Events go to a rotated file as JSON, and to the terminal as the phrase that each has `said`."""

import logging
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import NoReturn

import msgspec
import structlog
from structlog.typing import EventDict

from .words import in_terminal, printable

LARGEST_LOG = 2_000_000
OLD_LOGS = 3


class _FromLibraries(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        level = min(record.levelno, logging.CRITICAL) // 10 * 10
        structlog.get_logger().log(level, record.getMessage(), exc_info=record.exc_info)


def start_logging(path: Path) -> None:
    file = RotatingFileHandler(path, maxBytes=LARGEST_LOG, backupCount=OLD_LOGS, encoding="utf-8")
    # On a full disk, failing to log must not hide the message that says so.
    logging.raiseExceptions = False

    def write(_logger: object, level: str, event: EventDict) -> NoReturn:
        said = event.pop("said", None)
        with suppress(ValueError):
            line = msgspec.json.encode({**event, "timestamp": datetime.now(UTC)}, enc_hook=repr)
            file.handle(logging.makeLogRecord({"msg": line.decode()}))
        if level != "debug":
            _show(in_terminal(said) if said else event["event"], event.get("exception", ""))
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


def _show(sentence: str, traceback: str) -> None:
    lines = [f"{time.strftime('%H:%M:%S')}  {sentence}", *traceback.splitlines()]
    with suppress(OSError, ValueError):
        print(
            "".join(f"{printable(line)}\n" for line in lines), end="", file=sys.stderr, flush=True
        )
