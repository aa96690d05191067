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
    """A reader of integers from `low` to `high`. It accepts the minus sign that books print."""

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
    """Rolls such as "23,100". A d100 reads from 00 to 99, so 100 means 00."""
    return [whole_number(0, 100)(face) % 100 for face in text.replace(",", " ").split()]


def die_faces(text: str) -> list[int]:
    return [whole_number(1, 100)(face) for face in text.replace(",", " ").split()]


def keyword(text: str) -> str:
    """A choice in the code's spelling: "Point-Blank" becomes "point_blank"."""
    return text.lower().replace("-", "_")


def path(text: str) -> Path:
    # Not Path.expanduser, which raises for "~name" when there is no such user.
    return Path(os.path.expanduser(text))  # noqa: PTH111
