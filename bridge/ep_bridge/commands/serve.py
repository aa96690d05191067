"""`epbridge serve`: run the bridge beside Foundry."""

import asyncio
import sys
from argparse import Namespace

from platformdirs import user_data_path

from ep_rules.dice import Source

from ..conversation import live_dice
from ..running import running_bridge, until_stopped
from ..server import is_loopback
from ..words import tell


def run(arguments: Namespace, source: Source = live_dice) -> None:
    asyncio.run(_serve(arguments, source))


async def _serve(arguments: Namespace, source: Source) -> None:
    folder = arguments.data_dir or user_data_path("epbridge", appauthor=False)
    async with running_bridge(arguments.host, arguments.port, folder, source) as (address, pairing):
        if not is_loopback(arguments.host):
            print(tell("cli.serve.exposed", host=arguments.host), file=sys.stderr)
        ready = tell("cli.serve.ready", address=address, code=pairing.code, folder=str(folder))
        await until_stopped(lambda: print(ready, flush=True))
