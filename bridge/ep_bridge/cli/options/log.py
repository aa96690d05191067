from ep_bridge.history.formats import FORMATS

from ..parser import Option
from ..values import path


def declare(option: Option) -> None:
    option("--world", metavar="W")
    option("--evening", action="store_true")
    option("--public", action="store_true")
    option("--format", choices=list(FORMATS))
    option("--output", type=path, metavar="F")
    option("--verify", action="store_true")
    option("--data-dir", type=path, metavar="D")
    option("--json", action="store_true")
