from argparse import ArgumentTypeError

from ep_bridge.i18n import translate
from ep_rules.moonlight.checks import AVERAGE, RUNGS, rung
from ep_rules.moonlight_settings import MOST_POOL, MoonlightSettings

from ..parser import Option
from ..values import faces, whole


def _difficulty(text: str) -> int:
    if (named := rung(text)) is not None:
        return named
    try:
        return whole(0, MOST_POOL)(text)
    except ArgumentTypeError:
        names = ", ".join(RUNGS)
        told = translate("cli.pool.bad_difficulty", text=text[:40], names=names, limit=MOST_POOL)
        raise ArgumentTypeError(told) from None


def declare(option: Option) -> None:
    option("size", type=whole(0, MOST_POOL))
    option("--difficulty", type=_difficulty, default=AVERAGE, metavar="NAME")
    option("--dice", type=faces, action="extend", metavar="A,B,…")
    option("--die-sides", type=whole(2, 20), default=MoonlightSettings().die_sides, metavar="N")
    option("--success-on", type=whole(2, 20), default=MoonlightSettings().success_on, metavar="N")
    option("--odds", action="store_true")
    option("--json", action="store_true")
