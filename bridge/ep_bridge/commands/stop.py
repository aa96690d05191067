"""`epbridge stop`: stop the bridge, which has no window if it started at login."""

import json
from argparse import Namespace

from ..folder import data_folder
from ..stopping import stop_bridge
from ..words import tell


def run(arguments: Namespace) -> None:
    folder = data_folder(arguments.data_dir)
    stopped = stop_bridge(folder)
    if arguments.json:
        print(json.dumps({"stopped": stopped}))
    else:
        print(tell("cli.stop.done") if stopped else tell("cli.stop.none", path=str(folder)))
