"""Events go to the terminal for people to read, and to a rotated file as JSON.

Every action is logged while its player waits, so events do not pass through `logging`, whose
records and handlers would cost several times what the writing does.
"""

import logging
import sys
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NoReturn

import msgspec
import structlog
from structlog.typing import EventDict

LARGEST_LOG = 2_000_000
OLD_LOGS = 3


class _RotatedFile:
    def __init__(self, path: Path) -> None:
        self._paths = [path, *(Path(f"{path}.{n + 1}") for n in range(OLD_LOGS))]
        self._open()

    def _open(self) -> None:
        self._file = self._paths[0].open("ab", buffering=0)
        self._size = self._file.tell()

    def write(self, line: bytes) -> None:
        if self._size + len(line) > LARGEST_LOG:
            self._file.close()
            for older in range(OLD_LOGS, 0, -1):
                # It may not exist yet, or on Windows be open in an editor.
                with suppress(OSError):
                    self._paths[older - 1].replace(self._paths[older])
            self._open()
        self._size += self._file.write(line)


class _FromLibraries(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        level = min(record.levelno, logging.CRITICAL) // 10 * 10
        structlog.get_logger().log(level, record.getMessage(), exc_info=record.exc_info)


def start_logging(path: Path) -> None:
    file, as_json = _RotatedFile(path), msgspec.json.Encoder(enc_hook=repr)
    for_people = structlog.dev.ConsoleRenderer(
        colors=sys.stderr.isatty() and sys.platform != "win32",
        # Quoted strings cannot carry escape sequences to the terminal.
        repr_native_str=True,
        # The richer formatters print local variables, the pairing code among them.
        exception_formatter=structlog.dev.plain_traceback,
        pad_event_to=14,
    )

    def write(_logger: object, level: str, event: EventDict) -> NoReturn:
        # On a full disk, failing to log must not hide the message that says so.
        with suppress(OSError, ValueError):
            file.write(as_json.encode({**event, "timestamp": datetime.now(UTC)}) + b"\n")
        if level != "debug":
            line = for_people(None, level, {**event, "timestamp": time.strftime("%H:%M:%S")})
            with suppress(OSError, ValueError):
                print(line + "\n", end="", file=sys.stderr, flush=True)
        raise structlog.DropEvent

    structlog.configure(
        processors=[
            structlog.processors.add_log_level,
            structlog.processors.format_exc_info,
            write,
        ],
        logger_factory=structlog.ReturnLoggerFactory(),
        wrapper_class=structlog.make_filtering_bound_logger(logging.DEBUG),
    )
    logging.basicConfig(handlers=[_FromLibraries()], level=logging.WARNING, force=True)
