"""The numbered menu that `epbridge` shows when started with no command, as by a double-click."""

import shlex
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from ep_bridge import shipped
from ep_bridge.i18n import translate
from ep_bridge.server.data_folder import data_folder, in_use
from ep_bridge.setup.foundry_data import find_foundry_data
from ep_bridge.setup.launchers import chosen_port, desktop, launcher
from ep_bridge.setup.packages import PACKAGES, compare_to_bridge
from ep_rules.phrases import Refusal

from .parser import COMMANDS

_HELP_WORDS = ("help", "aide", "?")


def _choices() -> dict[str, list[str]]:
    """Each entry of the menu, in order, with the command line that it runs."""
    zips = (desktop() or Path.home()) / "epbridge-for-foundry"
    return {
        "serve": ["serve", "--port", str(port)] if (port := chosen_port()) else ["serve"],
        "install": ["install", "--launcher"],
        "hosted": ["install", "--zip", str(zips), "--launcher"],
        "doctor": ["doctor"],
        "demo": ["demo"],
        **({"stop": ["stop"]} if in_use(data_folder(None)) else {}),
    }


def run_menu(run: Callable[[Sequence[str]], int]) -> int:
    """Asks for a choice and runs it, until the user quits or a bridge that they started stops.

    The menu comes back after a command because exiting would close the window on its output.
    """
    print(translate("cli.menu.welcome", version=shipped.version()))
    while True:
        choices = _choices()
        numbered = {str(number): line for number, line in enumerate(choices.values(), start=1)}
        print()
        for number, name in enumerate(choices, start=1):
            print(f"  {number}. {translate(f'cli.menu.choice.{name}')}")
        usual = str(1 + list(choices).index(_default_choice()))
        try:
            typed = input(f"\n{translate('cli.menu.prompt', usual=usual)} ").strip()
        except EOFError:
            return 0
        print()
        if typed.lower() == "q":
            return 0
        line = numbered.get(typed.rstrip(".") or usual) or _split(typed)
        if typed.lower() in _HELP_WORDS:
            line = ["--help"]
        if not line or line[0] not in (*COMMANDS, "--help", "--version"):
            print(translate("cli.menu.unknown", last=len(choices)))
            continue
        # argparse exits after --help or a mistake, which must not close the window.
        with suppress(SystemExit):
            if run(line) == 0 and line[0] in ("serve", "demo"):
                # These two return 0 only when the user has stopped them, and so has finished.
                return 0


def _split(typed: str) -> list[str]:
    """Splits a typed command line into arguments, with the platform's quoting.

    Messages suggest commands such as `epbridge doctor`. Accepting them at the menu helps users who
    cannot open a terminal, or do not have `epbridge` on their PATH.
    """
    reader = shlex.shlex(typed, posix=True)
    reader.whitespace_split, reader.commenters = True, ""
    if sys.platform == "win32":
        reader.escape, reader.quotes = "", '"'
    try:
        words = list(reader)
    except ValueError:
        return []
    return words[1:] if words[:1] == ["epbridge"] else words


def _default_choice() -> str:
    """The entry that Enter alone picks: set up if that is still to do, and otherwise serve.

    It is never an install over a newer module, which would be refused.
    """
    with suppress(Refusal, OSError):
        if (data := find_foundry_data(None)) is not None:
            states = {compare_to_bridge(package.version_in(data) or "0") for package in PACKAGES}
            return "install" if "older" in states and "newer" not in states else "serve"
        if not (launcher("launcher").present() or data_folder(None).exists()):
            return "hosted"
    return "serve"
