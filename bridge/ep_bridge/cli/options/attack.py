from argparse import ArgumentTypeError
from typing import get_args

from ep_bridge.i18n import translate
from ep_rules.eclipse_phase.model.items import Benefit, FireMode
from ep_rules.eclipse_phase.model.tables import RangeBand

from ..parser import Option
from ..values import PROFILE, d100s, faces, keyword, whole

DICE = ("attack", "defense", "damage", "knockdown", "unconsciousness")


def _named_dice(text: str) -> tuple[str, list[int]]:
    name, _, given = text.lower().replace("defence", "defense").partition("=")
    rolled = faces(given) if name == "damage" else d100s(given)
    if name not in DICE or not rolled or (name != "damage" and len(rolled) > 1):
        raise ArgumentTypeError(
            translate("cli.attack.bad_dice", text=text[:40], names=", ".join(DICE))
        )
    return name, rolled


def declare(option: Option) -> None:
    option("base", type=whole(0, 999))
    option("--mod", type=whole(-999, 999), action="append", default=[], metavar="N")
    option("--range", type=keyword, choices=get_args(RangeBand), default="short")
    option("--fray", type=whole(0, 999), required=True, metavar="N")
    option("--dv", required=True, metavar="DICE")
    option("--ap", type=whole(-999, 999), default=0, metavar="N")
    option("--mode", type=str.upper, choices=get_args(FireMode), default="SS")
    option("--benefit", type=keyword, choices=get_args(Benefit), default="damage")
    option("--cone", action="store_true")
    option("--armor", type=whole(0, 999), default=0, metavar="N")
    option("--dur", type=whole(1, 999), required=True, metavar="N")
    option("--som", type=whole(0, 40), default=15, metavar="N")
    option("--dice", type=_named_dice, action="append", default=[], metavar="NAME=A[,B]")
    option("--profile", **PROFILE)
    option("--odds", action="store_true")
    option("--json", action="store_true")
