from ..parser import Option
from ..values import path, port


def declare(option: Option) -> None:
    option("--foundry-data", type=path, metavar="D")
    option("--port", type=port, metavar="N")
    option("--data-dir", type=path, metavar="D")
    option("--json", action="store_true")
