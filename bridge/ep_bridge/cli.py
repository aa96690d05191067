"""The `epbridge` command: its arguments, and errors as one sentence."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NoReturn, get_args

from ep_protocol.limits import DEFAULT_PORT
from ep_rules.action import ProfileName
from ep_rules.eclipse_phase.moxie import Spend
from ep_rules.phrases import Refusal

from . import shipped
from .words import render, tell, terminal_language

DEMO_PORT = 30778


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, tell("cli.usage", detail=message, command=self.prog) + "\n")


def _whole(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            if low <= (number := int(text.replace("−", "-"))) <= high:
                return number
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(tell("cli.whole", text=text[:40], low=low, high=high))

    return read


def _d100s(text: str) -> list[int]:
    return [_whole(0, 100)(face) % 100 for face in text.replace(",", " ").split()]


def _folder(text: str) -> Path:
    # Path.expanduser raises when "~name" is nobody's home.
    return Path(os.path.expanduser(text))  # noqa: PTH111


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="epbridge", description=tell("cli.about"))
    parser.add_argument("--version", action="version", version=f"epbridge {shipped.version()}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str) -> Callable[..., None]:
        about = tell(f"cli.{name}.about")
        sub = commands.add_parser(name, help=about, description=about, allow_abbrev=False)

        def option(flag: str, **settings: object) -> None:
            sub.add_argument(flag, help=tell(f"cli.{name}.{flag.lstrip('-')}"), **settings)  # type: ignore[arg-type]

        return option

    demo = command("demo")
    demo("--port", type=_whole(0, 65535), default=DEMO_PORT, metavar="N")
    demo("--data-dir", type=_folder, metavar="D")
    demo("--no-browser", action="store_true")
    demo("--generation", type=int, choices=(13, 14), default=14)

    install = command("install")
    install("--foundry-data", type=_folder, metavar="D")
    install("--json", action="store_true")

    serve = command("serve")
    serve("--host", default="127.0.0.1", metavar="H")
    serve("--port", type=_whole(0, 65535), default=DEFAULT_PORT, metavar="N")
    serve("--data-dir", type=_folder, metavar="D")

    roll = command("roll")
    roll("base", type=_whole(0, 999))
    roll("--mod", type=_whole(-999, 999), action="append", default=[], metavar="N")
    roll("--helpers", type=_whole(0, 99), default=0, metavar="N")
    roll("--vs", type=_whole(0, 999), metavar="N")
    roll("--moxie", type=lambda text: text.lower().replace("-", "_"), choices=get_args(Spend))
    roll("--profile", type=str.lower, choices=get_args(ProfileName), default="quickstart")
    roll("--dice", type=_d100s, action="extend", default=[], metavar="A[,B]")
    roll("--odds", action="store_true")
    roll("--json", action="store_true")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A Windows pipe or an old console cannot encode every sign that we print.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    parser = _parser()
    arguments = parser.parse_args(argv)
    if arguments.command is None:
        parser.print_help()
        return 0
    try:
        # Imported late, so that the calculator does not pay for loading the server.
        import_module(f".commands.{arguments.command}", __package__).run(arguments)
        print(end="", flush=True)
    except BrokenPipeError:
        # The reader has gone. Python would complain again on flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except Refusal as refusal:
        print(render(refusal.phrase, terminal_language()), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
