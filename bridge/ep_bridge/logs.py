"""Events go to the terminal for people to read, and to a rotated file as JSON."""

import logging
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path

import structlog
from structlog.stdlib import ProcessorFormatter
from structlog.typing import Processor


def start_logging(path: Path) -> None:
    def formatter(*processors: Processor) -> ProcessorFormatter:
        level = structlog.stdlib.add_log_level
        return ProcessorFormatter(
            processors=[level, ProcessorFormatter.remove_processors_meta, *processors]
        )

    terminal = logging.StreamHandler(sys.stderr)
    terminal.setLevel(logging.INFO)
    terminal.setFormatter(
        formatter(
            structlog.processors.TimeStamper("%H:%M:%S", utc=False),
            structlog.dev.ConsoleRenderer(
                colors=sys.stderr.isatty() and sys.platform != "win32",
                # Quoted strings cannot carry escape sequences to the terminal.
                repr_native_str=True,
                # The richer formatters print local variables, the pairing code among them.
                exception_formatter=structlog.dev.plain_traceback,
                pad_event_to=14,
            ),
        )
    )
    file = RotatingFileHandler(path, maxBytes=2_000_000, backupCount=3, encoding="utf-8")
    file.setFormatter(
        formatter(
            structlog.processors.TimeStamper("iso"),
            structlog.processors.format_exc_info,
            structlog.processors.JSONRenderer(),
        )
    )
    logging.basicConfig(handlers=[terminal, file], level=logging.WARNING, force=True)
    logging.getLogger("epbridge").setLevel(logging.DEBUG)
    # On a full disk, each event would print a traceback over the message that says so.
    logging.raiseExceptions = False
    structlog.configure(
        processors=[ProcessorFormatter.wrap_for_formatter],
        logger_factory=lambda *_: logging.getLogger("epbridge"),
        wrapper_class=structlog.stdlib.BoundLogger,
    )
