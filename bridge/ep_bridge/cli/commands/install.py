"""`epbridge install`: install or zip the Foundry packages, and add or remove launchers."""

import json
import re
from argparse import ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ep_bridge import shipped
from ep_bridge.i18n import translate
from ep_bridge.setup.foundry_data import find_foundry_data, not_found
from ep_bridge.setup.launchers import KINDS, Kind, chosen_port, launcher
from ep_bridge.setup.packages import MODULE, PACKAGES, compare_to_bridge
from ep_protocol.limits import HIGHEST_PORT
from ep_rules.phrases import Refusal

from ..options import Option, path, whole_number


def declare(option: Option) -> None:
    option("--foundry-data", type=path, metavar="D")
    option("--zip", type=path, metavar="DIR")
    option("--url", type=_web_folder, metavar="URL")
    option("--launcher", action=BooleanOptionalAction)
    option("--autostart", action=BooleanOptionalAction)
    option("--port", type=whole_number(1, HIGHEST_PORT), metavar="N")
    option("--json", action="store_true")


def _web_folder(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#]+(/[^\s?#]*)?", text) or not text.isprintable():
        raise ArgumentTypeError(translate("cli.install.bad_url", text=text[:80]))
    return text.rstrip("/")


class StepResult(NamedTuple):
    """One finished step: its keys for --json, its message, and what the GM should do next."""

    result: dict[str, object]
    message: str
    advice: str = ""


def run(arguments: Namespace) -> None:
    if arguments.url and not arguments.zip:
        raise Refusal("url_without_zip")
    if arguments.port and not (arguments.launcher or arguments.autostart):
        raise Refusal("port_without_launcher")
    results: dict[str, object] = {}
    advice = []
    try:
        for done in _steps(arguments):
            if not arguments.json:
                print(f"\n{done.message}" if results else done.message)
            results |= done.result
            advice.append(done.advice)
    except OSError as error:
        detail = error.strerror or str(error)
        raise Refusal("folder_unusable", path=str(error.filename), detail=detail) from None
    if arguments.json:
        print(json.dumps(results))
    else:
        for each in filter(None, advice):
            print(f"\n{each}")


def _steps(arguments: Namespace) -> Iterator[StepResult]:
    launchers = {kind: wish for kind in KINDS if (wish := getattr(arguments, kind)) is not None}
    only_removing = launchers and not any(launchers.values())
    if arguments.foundry_data or not (arguments.zip or only_removing):
        if (data := find_foundry_data(arguments.foundry_data)) is not None:
            yield _into_foundry(data)
        elif launchers:
            # Not an error: a GM whose Foundry is hosted elsewhere still wants a launcher.
            yield StepResult({"module": None, "system": None}, translate("cli.install.no_foundry"))
        else:
            raise not_found()
    if arguments.zip:
        yield _release(arguments.zip.absolute(), arguments.url)
    port = arguments.port or chosen_port()
    for kind, wanted in launchers.items():
        yield _launcher(kind, wanted, port)


def _into_foundry(data: Path) -> StepResult:
    before, version = MODULE.version_in(data), shipped.version()
    if before and compare_to_bridge(before) == "newer":
        # No downgrade: worlds that the newer module has opened may hold data that ours cannot read.
        raise Refusal("module_newer", installed=before, version=version)
    current = all(each.version_in(data) == version and each.is_intact_in(data) for each in PACKAGES)
    module, system = (str(package.install(data)) for package in PACKAGES)
    result: dict[str, object] = {"module": module, "system": system}
    if before is None:
        message = translate("cli.install.done", module=module, system=system)
        return StepResult(result, message, translate("cli.install.next"))
    if current:
        return StepResult(result, translate("cli.install.current", module=module, version=version))
    if before == version:
        return StepResult(result, translate("cli.install.again", module=module, version=version))
    return StepResult(
        result, translate("cli.install.updated", module=module, before=before, version=version)
    )


def _release(folder: Path, url: str | None) -> StepResult:
    files = [str(path) for package in PACKAGES for path in package.release(folder, url)]
    advice = translate("cli.install.publish", url=url) if url else translate("cli.install.upload")
    return StepResult({"zip": files}, "\n".join(_written(files)), advice)


def _launcher(kind: Kind, wanted: bool, port: int | None) -> StepResult:
    if not wanted:
        launcher(kind).remove()
        return StepResult({kind: []}, translate(f"cli.install.removed.{kind}"))
    files = [str(path) for path in launcher(kind, port).add()]
    return StepResult(
        {kind: files}, "\n".join([*_written(files), translate(f"cli.install.added.{kind}")])
    )


def _written(files: list[str]) -> list[str]:
    return [translate("cli.install.wrote", path=path) for path in files]
