import re
from argparse import ArgumentTypeError, BooleanOptionalAction

from ep_bridge.i18n import translate
from ep_protocol.limits import HIGHEST_PORT

from ..parser import Option
from ..values import path, whole


def _web_folder(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", text) or not text.isprintable():
        raise ArgumentTypeError(translate("cli.install.bad_url", text=text[:80]))
    return text.rstrip("/")


def declare(option: Option) -> None:
    option("--foundry-data", type=path, metavar="D")
    option("--zip", type=path, metavar="DIR")
    option("--url", type=_web_folder, metavar="URL")
    option("--launcher", action=BooleanOptionalAction)
    option("--autostart", action=BooleanOptionalAction)
    option("--port", type=whole(1, HIGHEST_PORT), metavar="N")
    option("--json", action="store_true")
