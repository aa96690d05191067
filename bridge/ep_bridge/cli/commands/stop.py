"""`epbridge stop`: stop the bridge, which has no window if it started at login."""

import json
from argparse import Namespace

from ep_bridge.i18n import translate
from ep_bridge.server.data_folder import data_folder
from ep_bridge.server.stopping import stop_bridge


def run(arguments: Namespace) -> None:
    folder = data_folder(arguments.data_dir)
    stopped = stop_bridge(folder)
    if arguments.json:
        print(json.dumps({"stopped": stopped}))
    else:
        print(
            translate("cli.stop.done") if stopped else translate("cli.stop.none", path=str(folder))
        )
