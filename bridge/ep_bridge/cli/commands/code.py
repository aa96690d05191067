"""`epbridge code`: show the pairing code, or replace it."""

import json
from argparse import Namespace

from ep_bridge.i18n import translate
from ep_bridge.server.data_folder import data_folder, locked
from ep_bridge.server.pairing import load_pairing, read_pairing, replace_code

from ..options import Option, path


def declare(option: Option) -> None:
    option("--new", action="store_true")
    option("--data-dir", type=path, metavar="D")
    option("--json", action="store_true")


def run(arguments: Namespace) -> None:
    folder = data_folder(arguments.data_dir)
    pairing = None if arguments.new else read_pairing(folder)
    if pairing is None:
        # The lock ensures that no bridge is running, since it would keep using the old code.
        with locked(folder, busy="stop_bridge_first"):
            pairing = replace_code(folder) if arguments.new else load_pairing(folder)
    if arguments.json:
        print(json.dumps({"code": pairing.code}))
    else:
        code = pairing.code
        print(translate("cli.code.replaced" if arguments.new else "cli.code.shown", code=code))
