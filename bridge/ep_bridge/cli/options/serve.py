from ep_protocol.limits import DEFAULT_PORT, LOOPBACK

from ..parser import Option
from ..values import path, port


def declare(option: Option) -> None:
    option("--host", default=LOOPBACK, metavar="H")
    option("--port", type=port, default=DEFAULT_PORT, metavar="N")
    option("--data-dir", type=path, metavar="D")
