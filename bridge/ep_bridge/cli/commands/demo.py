"""`epbridge demo`: the real bridge and the practice table, with a scene ready to play."""

import json
import threading
import webbrowser
from argparse import Namespace
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ep_bridge import shipped
from ep_bridge.i18n import Language, terminal_language, translate
from ep_bridge.practice import PracticeTable
from ep_bridge.server.starting import port_refusal, run_server, running_bridge
from ep_bridge.server.stopping import until_stopped
from ep_protocol.limits import LOOPBACK

from ..options import Option, keyword, path, port, whole_number

DEMO_PORT = 30778
WORLDS = {"eclipse_phase": "world.json", "moonlight": "moonlight.json"}


def declare(option: Option) -> None:
    option("--port", type=port, default=DEMO_PORT, metavar="N")
    option("--data-dir", type=path, metavar="D")
    option(
        "--system", type=keyword, choices=("eclipse_phase", "moonlight"), default="eclipse_phase"
    )
    option("--no-browser", action="store_true")
    option("--generation", type=whole_number(13, 14), default=14, metavar="13|14")


def run(arguments: Namespace) -> None:
    run_server(_demo(arguments))


def sample_world(system: str, language: Language) -> dict[str, Any]:
    """A game's sample world, with each {"en": …, "fr": …} replaced by one language's text."""
    world: dict[str, Any] = json.loads(
        (shipped.DEMO / WORLDS[system]).read_bytes(),
        object_hook=lambda node: node[language] if node.keys() == {"en", "fr"} else node,
    )
    return world


def demo_world(system: str, language: Language, address: str, code: str) -> dict[str, Any]:
    """The sample world, with the bridge's address and pairing code already set for its GM."""
    world = sample_world(system, language)
    world["seats"][0]["client_settings"] = {"epbridge.address": address, "epbridge.code": code}
    return world


async def _demo(arguments: Namespace) -> None:
    async with AsyncExitStack() as stack:
        # The demo gets a subfolder, so that it never writes to the journal of a real game.
        parent = arguments.data_dir or Path(stack.enter_context(TemporaryDirectory()))
        folder = parent / "demo"
        bridge = running_bridge(LOOPBACK, 0, folder)
        address, pairing = await stack.enter_async_context(bridge)
        table = PracticeTable(
            client=shipped.PRACTICE_TABLE,
            system=shipped.HOST_SYSTEM,
            modules=[shipped.MODULE, shipped.DEMO],
            world=demo_world(arguments.system, terminal_language(), address, pairing.code),
            generation=arguments.generation,
        )
        try:
            await stack.enter_async_context(table.serve(port=arguments.port))
        except OSError as error:
            raise port_refusal(error, LOOPBACK, arguments.port) from None

        def announce() -> None:
            print(translate("cli.demo.ready", url=table.url), flush=True)
            if not arguments.no_browser:
                # In a thread, because opening a text-mode browser blocks until it is closed.
                threading.Thread(target=webbrowser.open, args=[table.url], daemon=True).start()

        await until_stopped(folder, announce)
