"""`epbridge trial`: play the main path in the user's own Foundry, and write a report."""

import getpass
import os
import subprocess
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path
from typing import IO

from ep_bridge.i18n import printable, translate
from ep_bridge.trial.address import foundry_address
from ep_bridge.trial.report import Report, Result
from ep_bridge.trial.secrets import Secrets
from ep_rules.phrases import Refusal

from ..options import Option, path, port

# As in pyproject.toml. It is large, and only this command needs it.
PLAYWRIGHT = "playwright<1.65"
PASSWORD_VARIABLE = "EPBRIDGE_FOUNDRY_PASSWORD"


def declare(option: Option) -> None:
    option("address")
    option("--user", default="Gamemaster", metavar="NAME")
    option("--browser", metavar="B")
    option("--visible", action="store_true")
    option("--port", type=port, default=0, metavar="N")
    option("--output", type=path, metavar="FILE")


def run(arguments: Namespace) -> int:
    address = foundry_address(arguments.address)
    output = (
        arguments.output or Path(time.strftime("epbridge-trial-%Y%m%d-%H%M%S.zip"))
    ).absolute()
    _require_playwright()
    from ep_bridge.trial.run import Trial, run_trial

    report = Report(Secrets(address))

    def announce(result: Result) -> None:
        lines = report.secrets.removed_from(str(result)).splitlines()
        print(*map(printable, lines), sep="\n", flush=True)

    with _new_file(output) as file:
        password = _password(arguments.user)
        trial = Trial(
            address, arguments.user, password, arguments.browser, arguments.visible, arguments.port
        )
        run_trial(trial, report, announce)
        report.write(file)
    failed = report.failures
    verdict = translate("cli.trial.failed", count=failed) if failed else translate("cli.trial.well")
    print(f"\n{verdict}\n{translate('cli.trial.written', path=str(output))}")
    return 1 if failed else 0


def _is_interactive() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _require_playwright() -> None:
    """Offers to install it, since most users have no terminal in which our Python is at hand."""
    if find_spec("playwright"):
        return
    if _is_interactive() and _agrees(translate("cli.trial.install")):
        subprocess.call([sys.executable, "-I", "-m", "pip", "--quiet", "install", PLAYWRIGHT])
        invalidate_caches()
    if not find_spec("playwright"):
        command = f'"{sys.executable}" -m pip install "{PLAYWRIGHT}"'
        raise Refusal("trial_playwright", command=command)


def _agrees(question: str) -> bool:
    try:
        return input(f"{question} ").strip().lower() in ("y", "yes", "o", "oui")
    except EOFError:
        return False


def _password(user: str) -> str:
    """It is not an option, which other users and the shell's history could read."""
    if PASSWORD_VARIABLE in os.environ or not _is_interactive():
        return os.environ.get(PASSWORD_VARIABLE, "")
    try:
        return getpass.getpass(translate("cli.trial.password", user=user) + " ")
    except EOFError:
        return ""


@contextmanager
def _new_file(output: Path) -> Iterator[IO[bytes]]:
    """Opened first, so that a bad path costs no trial. It is deleted unless the block finishes."""
    try:
        file = output.open("xb")
    except OSError as error:
        raise Refusal("trial_output", path=str(output), detail=error.strerror or "") from None
    try:
        with file:
            yield file
    except BaseException:
        output.unlink(missing_ok=True)
        raise
