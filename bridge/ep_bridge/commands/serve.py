"""`epbridge serve`: run the bridge beside Foundry."""

import asyncio
import sys
from argparse import Namespace
from pathlib import Path

from ep_rules.dice import Source
from ep_rules.phrases import Refusal

from ..folder import claimed, data_folder
from ..pairing import read_pairing
from ..randomness import live_dice
from ..running import running_bridge, until_stopped
from ..server import is_loopback
from ..words import tell


def run(arguments: Namespace, source: Source = live_dice) -> None:
    try:
        asyncio.run(_serve(arguments, source))
    except Refusal as refusal:
        folder = data_folder(arguments.data_dir)
        if refusal.code == "port_taken" and (code := _code_in_use(folder)):
            # Not in the refusal: after a start at login, standard error goes to the session's log.
            print(tell("cli.code.shown", code=code), flush=True)
            raise Refusal("already_running") from None
        raise


def _code_in_use(folder: Path) -> str | None:
    """The code of the bridge that is running on this folder, if one is."""
    pairing = None
    try:
        if pairing := read_pairing(folder):
            with claimed(folder):
                pass
    except Refusal as refusal:
        if pairing and refusal.code == "folder_in_use":
            return pairing.code
    return None


async def _serve(arguments: Namespace, source: Source) -> None:
    folder = data_folder(arguments.data_dir)
    async with running_bridge(arguments.host, arguments.port, folder, source) as (address, pairing):
        if not is_loopback(arguments.host):
            print(tell("cli.serve.exposed", host=arguments.host), file=sys.stderr)
        ready = tell("cli.serve.ready", address=address, code=pairing.code, folder=str(folder))
        await until_stopped(lambda: print(ready, flush=True))
