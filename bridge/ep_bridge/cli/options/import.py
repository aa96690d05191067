# ruff: noqa: N999
from ..parser import Option
from ..values import PROFILE, path


def declare(option: Option) -> None:
    option("files", type=path, nargs="+", metavar="FILE")
    option("--profile", **PROFILE)
    option("--json", action="store_true")
