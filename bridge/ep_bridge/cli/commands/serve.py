"""`epbridge serve`: run the bridge beside Foundry."""

import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from ep_bridge.i18n import translate
from ep_bridge.play.live_dice import live_dice
from ep_bridge.server.data_folder import data_folder, in_use, move_out_of_app_data
from ep_bridge.server.pairing import read_pairing
from ep_bridge.server.starting import run_server, running_bridge
from ep_bridge.server.stopping import until_stopped
from ep_bridge.server.websocket import is_loopback
from ep_protocol.limits import DEFAULT_PORT, LOOPBACK
from ep_rules.dice import Source
from ep_rules.phrases import Refusal

from ..options import Option, path, port


def declare(option: Option) -> None:
    option("--host", default=LOOPBACK, metavar="H")
    option("--port", type=port, default=DEFAULT_PORT, metavar="N")
    option("--data-dir", type=path, metavar="D")


def run(arguments: Namespace, source: Source = live_dice) -> None:
    if arguments.data_dir is None and (news := move_out_of_app_data()):
        print(translate(news.key, **news.slots), file=sys.stderr, flush=True)
    try:
        run_server(_serve(arguments, source))
    except Refusal as refusal:
        folder = data_folder(arguments.data_dir)
        if refusal.code == "port_taken" and (code := _code_in_use(folder)):
            # The code goes to standard output, not into the refusal: when the bridge starts at
            # login, the desktop keeps its standard error in a log.
            print(translate("cli.code.shown", code=code), flush=True)
            raise Refusal("already_running") from None
        raise


def _code_in_use(folder: Path) -> str | None:
    """The code of the bridge that is running on this folder, if one is."""
    with suppress(Refusal):
        if (pairing := read_pairing(folder)) and in_use(folder):
            return pairing.code
    return None


async def _serve(arguments: Namespace, source: Source) -> None:
    folder = data_folder(arguments.data_dir)
    async with running_bridge(arguments.host, arguments.port, folder, source) as (address, pairing):
        if not is_loopback(arguments.host):
            print(translate("cli.serve.exposed", host=arguments.host), file=sys.stderr)
        ready = translate("cli.serve.ready", address=address, code=pairing.code, folder=str(folder))
        await until_stopped(folder, lambda: print(ready, flush=True))
