from typing import get_args

from ep_rules.eclipse_phase.core.moxie import Spend

from ..parser import Option
from ..values import PROFILE, d100s, keyword, whole


def declare(option: Option) -> None:
    option("base", type=whole(0, 999))
    option("--mod", type=whole(-999, 999), action="append", default=[], metavar="N")
    option("--helpers", type=whole(0, 99), default=0, metavar="N")
    option("--vs", type=whole(0, 999), metavar="N")
    option("--moxie", type=keyword, choices=get_args(Spend))
    option("--dice", type=d100s, action="extend", default=[], metavar="A[,B]")
    option("--profile", **PROFILE)
    option("--odds", action="store_true")
    option("--json", action="store_true")
