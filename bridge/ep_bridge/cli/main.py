"""The `epbridge` command: choosing a command, and errors as one sentence."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from types import ModuleType

from ep_bridge import shipped
from ep_bridge.i18n import in_terminal, translate
from ep_rules.phrases import Refusal

from .parser import Parser

# Each has a `declare` in options/ and a `run` in commands/, loaded only if it is the one chosen.
COMMANDS = (
    "install",
    "serve",
    "stop",
    "code",
    "doctor",
    "log",
    "demo",
    "import",
    "roll",
    "attack",
    "pool",
)


def _parser() -> Parser:
    parser = Parser(
        prog="epbridge", description=translate("cli.about"), epilog=translate("cli.start")
    )
    version = f"epbridge {shipped.version()}"
    parser.add_argument(
        "--version", action="version", version=version, help=translate("cli.version")
    )
    commands = parser.add_subparsers(dest="command", metavar=translate("cli.command"))
    for name in COMMANDS:
        about = translate(f"cli.{name}.about")
        commands.add_parser(name, command=name, help=about, description=about)
    return parser


@cache
def _load(command: str) -> ModuleType:
    # Importing makes many objects and no garbage, so collecting them, now or later, is time lost.
    gc.disable()
    try:
        return import_module(f".commands.{command}", __package__)
    finally:
        gc.freeze()
        gc.enable()


def _run(argv: Sequence[str]) -> int:
    parser = _parser()
    arguments = parser.parse_args(argv)
    if arguments.command is None:
        parser.print_help()
        return 0
    try:
        status = _load(arguments.command).run(arguments)
    except Refusal as refusal:
        print(in_terminal(refusal.phrase), file=sys.stderr)
        return 1
    return int(status or 0)


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe or an old console cannot encode every sign that we print.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    argv = sys.argv[1:] if argv is None else argv
    try:
        if not argv and all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
            from .menu import offer

            return offer(_run, COMMANDS)
        status = _run(argv)
        print(end="", flush=True)
    except BrokenPipeError:
        # The reader has gone. Python would complain again on flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return status
