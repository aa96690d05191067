"""argparse in the terminal's language, with errors as one sentence."""

import argparse
from collections.abc import Callable
from importlib import import_module
from typing import Any, NoReturn

from ep_bridge.i18n import translate

Option = Callable[..., None]
"""Takes the arguments of `add_argument`, less the help."""

_KEYS = {
    "usage: ": "usage",
    "positional arguments": "arguments",
    "options": "options",
    "show this help message and exit": "help",
    "argument %(argument_name)s: %(message)s": "argument",
    "unrecognized arguments: %s": "unknown",
    "the following arguments are required: %s": "required",
    "expected one argument": "no_value",
    "ignored explicit argument %r": "spare_value",
    "invalid choice: %(value)r (choose from %(choices)s)": "choice",
}


def _translate(message: str) -> str:
    return translate(f"cli.parser.{_KEYS[message]}") if message in _KEYS else message


# argparse passes its messages through gettext, for which Python ships no French.
vars(argparse)["_"] = _translate


class Parser(argparse.ArgumentParser):
    def __init__(self, *, command: str | None = None, **settings: Any) -> None:
        super().__init__(**{**settings, "allow_abbrev": False})
        self._undeclared = command

    def parse_known_args(self, *given: Any, **named: Any) -> Any:
        command, self._undeclared = self._undeclared, None

        def option(flag: str, **settings: Any) -> None:
            owner = "parser" if flag == "--json" else command
            self.add_argument(flag, help=translate(f"cli.{owner}.{flag.lstrip('-')}"), **settings)

        if command is not None:
            import_module(f".options.{command}", __package__).declare(option)
        return super().parse_known_args(*given, **named)

    def error(self, message: str) -> NoReturn:
        self.exit(2, translate("cli.usage", detail=message, command=self.prog) + "\n")
