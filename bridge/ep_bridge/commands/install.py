"""`epbridge install`: the packages into Foundry or into zips, and the ways to start the bridge."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from ep_rules.phrases import Refusal

from .. import shipped
from ..setup.foundry_data import find_foundry_data, not_found
from ..setup.launchers import KINDS, Kind, launcher
from ..setup.packages import MODULE, PACKAGES
from ..words import tell

Done = tuple[dict[str, object], str]
"""What one step adds to the JSON, and says in words."""


def run(arguments: Namespace) -> None:
    if arguments.url and not arguments.zip:
        raise Refusal("url_without_zip")
    if arguments.port and not (arguments.launcher or arguments.autostart):
        raise Refusal("port_without_launcher")
    results: dict[str, object] = {}
    try:
        for result, told in _steps(arguments):
            if not arguments.json:
                print(f"\n{told}" if results else told)
            results |= result
    except OSError as error:
        detail = error.strerror or str(error)
        raise Refusal("folder_unusable", path=str(error.filename), detail=detail) from None
    if arguments.json:
        print(json.dumps(results))


def _steps(arguments: Namespace) -> Iterator[Done]:
    wishes = {kind: wish for kind in KINDS if (wish := getattr(arguments, kind)) is not None}
    only_removing = wishes and not any(wishes.values())
    if arguments.foundry_data or not (arguments.zip or only_removing):
        if (data := find_foundry_data(arguments.foundry_data)) is not None:
            yield _into_foundry(data)
        elif wishes:
            # A GM whose Foundry is hosted still wants a launcher.
            yield {"module": None, "system": None}, tell("cli.install.no_foundry")
        else:
            raise not_found()
    if arguments.zip:
        yield _release(arguments.zip.absolute(), arguments.url)
    for kind, wanted in wishes.items():
        yield _launcher(kind, wanted, arguments.port)


def _into_foundry(data: Path) -> Done:
    before, version = MODULE.version_in(data), shipped.version()
    module, system = (str(package.install(data)) for package in PACKAGES)
    if before is None:
        told = tell("cli.install.done", module=module, system=system)
    elif before == version:
        told = tell("cli.install.again", module=module, version=version)
    else:
        told = tell("cli.install.updated", module=module, before=before, version=version)
    return {"module": module, "system": system}, told


def _release(folder: Path, url: str | None) -> Done:
    files = [str(path) for package in PACKAGES for path in package.release(folder, url)]
    advice = tell("cli.install.publish", url=url) if url else tell("cli.install.upload")
    return {"zip": files}, "\n".join([*_written(files), "", advice])


def _launcher(kind: Kind, wanted: bool, port: int | None) -> Done:
    if not wanted:
        launcher(kind).remove()
        return {kind: []}, tell(f"cli.install.removed.{kind}")
    files = [str(path) for path in launcher(kind, port).add()]
    return {kind: files}, "\n".join([*_written(files), tell(f"cli.install.added.{kind}")])


def _written(files: list[str]) -> list[str]:
    return [tell("cli.install.wrote", path=path) for path in files]
