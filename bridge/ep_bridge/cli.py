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
from ep_rules.eclipse_phase.gear import Benefit, FireMode
from ep_rules.eclipse_phase.moxie import Spend
from ep_rules.eclipse_phase.tables import RangeBand
from ep_rules.moonlight.checks import AVERAGE, RUNGS, rung
from ep_rules.moonlight.options import MOST_POOL, Moonlight
from ep_rules.phrases import Refusal

from . import shipped
from .words import render, tell, terminal_language

DEMO_PORT = 30778
ATTACK_DICE = ("attack", "defense", "damage", "knockdown", "unconsciousness")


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


def _named_dice(text: str) -> tuple[str, list[int]]:
    name, _, faces = text.lower().replace("defence", "defense").partition("=")
    rolled = _faces(faces) if name == "damage" else _d100s(faces)
    if name not in ATTACK_DICE or not rolled or (name != "damage" and len(rolled) > 1):
        names = ", ".join(ATTACK_DICE)
        raise argparse.ArgumentTypeError(tell("cli.attack.bad_dice", text=text[:40], names=names))
    return name, rolled


def _faces(text: str) -> list[int]:
    return [_whole(1, 100)(face) for face in text.replace(",", " ").split()]


def _difficulty(text: str) -> int:
    if (named := rung(text)) is not None:
        return named
    try:
        return _whole(0, MOST_POOL)(text)
    except argparse.ArgumentTypeError:
        told = tell(
            "cli.pool.bad_difficulty", text=text[:40], names=", ".join(RUNGS), limit=MOST_POOL
        )
        raise argparse.ArgumentTypeError(told) from None


def _keyword(text: str) -> str:
    return text.lower().replace("-", "_")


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
    demo("--system", type=_keyword, choices=("eclipse_phase", "moonlight"), default="eclipse_phase")
    demo("--no-browser", action="store_true")
    demo("--generation", type=int, choices=(13, 14), default=14)

    install = command("install")
    install("--foundry-data", type=_folder, metavar="D")
    install("--json", action="store_true")

    read = command("import")
    read("files", type=_folder, nargs="+", metavar="FILE")
    read("--profile", type=str.lower, choices=get_args(ProfileName), default="quickstart")
    read("--json", action="store_true")

    serve = command("serve")
    serve("--host", default="127.0.0.1", metavar="H")
    serve("--port", type=_whole(0, 65535), default=DEFAULT_PORT, metavar="N")
    serve("--data-dir", type=_folder, metavar="D")

    roll = command("roll")
    roll("base", type=_whole(0, 999))
    roll("--mod", type=_whole(-999, 999), action="append", default=[], metavar="N")
    roll("--helpers", type=_whole(0, 99), default=0, metavar="N")
    roll("--vs", type=_whole(0, 999), metavar="N")
    roll("--moxie", type=_keyword, choices=get_args(Spend))
    roll("--dice", type=_d100s, action="extend", default=[], metavar="A[,B]")

    attack = command("attack")
    attack("base", type=_whole(0, 999))
    attack("--mod", type=_whole(-999, 999), action="append", default=[], metavar="N")
    attack("--range", type=_keyword, choices=get_args(RangeBand), default="short")
    attack("--fray", type=_whole(0, 999), required=True, metavar="N")
    attack("--dv", required=True, metavar="DICE")
    attack("--ap", type=_whole(-999, 999), default=0, metavar="N")
    attack("--mode", type=str.upper, choices=get_args(FireMode), default="SS")
    attack("--benefit", type=_keyword, choices=get_args(Benefit), default="damage")
    attack("--cone", action="store_true")
    attack("--armor", type=_whole(0, 999), default=0, metavar="N")
    attack("--dur", type=_whole(1, 999), required=True, metavar="N")
    attack("--som", type=_whole(0, 40), default=15, metavar="N")
    attack("--dice", type=_named_dice, action="append", default=[], metavar="NAME=A[,B]")

    pool = command("pool")
    pool("size", type=_whole(0, MOST_POOL))
    pool("--difficulty", type=_difficulty, default=AVERAGE, metavar="NAME")
    pool("--dice", type=_faces, action="extend", metavar="A,B,…")
    pool("--die-sides", type=_whole(2, 20), default=Moonlight().die_sides, metavar="N")
    pool("--success-on", type=_whole(2, 20), default=Moonlight().success_on, metavar="N")

    for calculator in (roll, attack):
        calculator("--profile", type=str.lower, choices=get_args(ProfileName), default="quickstart")
    for calculator in (roll, attack, pool):
        calculator("--odds", action="store_true")
        calculator("--json", action="store_true")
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
