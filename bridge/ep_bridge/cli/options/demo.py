from ..parser import Option
from ..values import keyword, path, port, whole

DEMO_PORT = 30778


def declare(option: Option) -> None:
    option("--port", type=port, default=DEMO_PORT, metavar="N")
    option("--data-dir", type=path, metavar="D")
    option(
        "--system", type=keyword, choices=("eclipse_phase", "moonlight"), default="eclipse_phase"
    )
    option("--no-browser", action="store_true")
    option("--generation", type=whole(13, 14), default=14, metavar="13|14")
