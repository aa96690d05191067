from ..parser import Option
from ..values import path


def declare(option: Option) -> None:
    option("--new", action="store_true")
    option("--data-dir", type=path, metavar="D")
    option("--json", action="store_true")
