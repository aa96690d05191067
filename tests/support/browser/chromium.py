"""The system's Chromium, driven by Playwright."""

import os
import shutil
from collections.abc import Sequence

from playwright.sync_api import Browser, BrowserType

ARGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
    # Gives tests a non-secure origin, such as lan.test, that is still this machine.
    "--host-resolver-rules=MAP *.test 127.0.0.1",
    # A test's page is gone before optimising its scripts has paid for itself.
    "--js-flags=--no-opt --no-maglev",
]

WHOLE = ("chromium", "chromium-browser", "google-chrome")
# The same engine without the browser around it. It plays a game in about half the time.
SHELL = "chromium-headless-shell"
# Without RenderDocument, a tab keeps its frame and compositor from one page to the next. This list
# replaces Playwright's, so it repeats those of its entries that bear on the shell.
OFF_IN_THE_SHELL = [
    "RenderDocument",
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "PaintHolding",
    "ThirdPartyStoragePartitioning",
]
SHELL_ARGS = [f"--disable-features={','.join(OFF_IN_THE_SHELL)}"]


def executable(whole: bool = False) -> str:
    """The browser named by EPBRIDGE_CHROMIUM, or the first Chromium on the PATH.

    Only the `whole` browser decides which pages may reach the local network.
    """
    found = map(shutil.which, WHOLE if whole else (SHELL, *WHOLE))
    if program := os.environ.get("EPBRIDGE_CHROMIUM") or next(filter(None, found), None):
        return program
    raise RuntimeError("Install Chromium (apt-get install chromium) or set EPBRIDGE_CHROMIUM.")


def launch(chromium: BrowserType, extra_args: Sequence[str] = (), whole: bool = False) -> Browser:
    program = executable(whole)
    own_args = SHELL_ARGS if program.endswith(SHELL) else []
    return chromium.launch(executable_path=program, args=[*ARGS, *own_args, *extra_args])
