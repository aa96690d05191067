"""A bridge for one trial. It has its own folder, so the user's code and history are untouched."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from ep_bridge.server.pairing import load_pairing
from ep_bridge.server.stopping import stop_bridge
from ep_protocol.limits import LOOPBACK
from ep_rules.phrases import Refusal


class OwnBridge:
    """`epbridge serve` in another process. Started again, it keeps its port and its code."""

    def __init__(self, folder: Path, port: int) -> None:
        self.code = load_pairing(folder).code
        self._folder, self._port = folder, port
        self._process: subprocess.Popen[bytes] | None = None

    @property
    def address(self) -> str:
        return f"ws://{LOOPBACK}:{self._port}"

    def start(self) -> None:
        if self._process is not None:
            return
        serve = ["serve", "--port", str(self._port), "--data-dir", str(self._folder)]
        terminal = self._folder / "terminal.txt"
        with terminal.open("wb") as errors:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "ep_bridge", *serve],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            )
        assert self._process.stdout is not None
        if listening := re.search(rb"ws://\S+:(\d+)", self._process.stdout.readline()):
            self._port = int(listening[1])
            return
        self._process.communicate()
        self._process = None
        said = terminal.read_text("utf-8", "replace").strip().rpartition("\n")[2]
        raise Refusal("trial_bridge", detail=said)

    def stop(self) -> None:
        process, self._process = self._process, None
        if process is None:
            return
        with process:
            try:
                stop_bridge(self._folder)
            finally:
                process.kill()

    def log(self) -> str:
        return (self._folder / "bridge.log").read_text("utf-8", "replace")


@contextmanager
def own_bridge(port: int) -> Iterator[OwnBridge]:
    with TemporaryDirectory(prefix="epbridge-trial-", ignore_cleanup_errors=True) as folder:
        bridge = OwnBridge(Path(folder), port)
        try:
            bridge.start()
            yield bridge
        finally:
            with suppress(Refusal):
                bridge.stop()
