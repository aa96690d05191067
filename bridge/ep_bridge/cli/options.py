"""What commands use to declare their options: readers that turn typed text into a value."""

import os
from argparse import ArgumentTypeError
from collections.abc import Callable
from pathlib import Path
from typing import get_args

from ep_bridge.i18n import translate
from ep_protocol.limits import HIGHEST_PORT
from ep_rules.world_settings import ProfileName

Option = Callable[..., None]
"""Declares one option. It takes the arguments of argparse's `add_argument`, except `help`."""

# The settings of --profile, which several commands have.
PROFILE = {"type": str.lower, "choices": get_args(ProfileName), "default": "quickstart"}


def whole_number(low: int, high: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        try:
            if low <= (number := int(text.replace("−", "-"))) <= high:
                return number
        except ValueError:
            pass
        raise ArgumentTypeError(translate("cli.whole", text=text[:40], low=low, high=high))

    return read


port = whole_number(0, HIGHEST_PORT)


def d100_rolls(text: str) -> list[int]:
    return [whole_number(0, 100)(face) % 100 for face in text.replace(",", " ").split()]


def die_faces(text: str) -> list[int]:
    return [whole_number(1, 100)(face) for face in text.replace(",", " ").split()]


def keyword(text: str) -> str:
    return text.lower().replace("-", "_")


def path(text: str) -> Path:
    # Path.expanduser raises when "~name" is nobody's home.
    return Path(os.path.expanduser(text))  # noqa: PTH111
