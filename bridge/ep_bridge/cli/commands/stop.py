"""`epbridge stop`: stop a running bridge. One that started at login has no window for Ctrl-C."""

import json
from argparse import Namespace

from ep_bridge.i18n import translate
from ep_bridge.server.data_folder import data_folder
from ep_bridge.server.stopping import stop_bridge

from ..options import Option, path


def declare(option: Option) -> None:
    option("--data-dir", type=path, metavar="D")
    option("--json", action="store_true")


def run(arguments: Namespace) -> None:
    folder = data_folder(arguments.data_dir)
    stopped = stop_bridge(folder)
    if arguments.json:
        print(json.dumps({"stopped": stopped}))
    else:
        print(
            translate("cli.stop.done") if stopped else translate("cli.stop.none", path=str(folder))
        )
