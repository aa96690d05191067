"""`epbridge serve`: run the bridge beside Foundry."""

import asyncio
import sys
from argparse import Namespace

from ep_rules.dice import Source

from ..conversation import live_dice
from ..folder import data_folder
from ..running import running_bridge, until_stopped
from ..server import is_loopback
from ..words import tell


def run(arguments: Namespace, source: Source = live_dice) -> None:
    asyncio.run(_serve(arguments, source))


async def _serve(arguments: Namespace, source: Source) -> None:
    folder = data_folder(arguments.data_dir)
    async with running_bridge(arguments.host, arguments.port, folder, source) as (address, pairing):
        if not is_loopback(arguments.host):
            print(tell("cli.serve.exposed", host=arguments.host), file=sys.stderr)
        ready = tell("cli.serve.ready", address=address, code=pairing.code, folder=str(folder))
        await until_stopped(lambda: print(ready, flush=True))
