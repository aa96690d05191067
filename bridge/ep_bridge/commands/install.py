"""`epbridge install`: copy the module and the host system into Foundry's data folder."""

import json
import os
import shutil
import sys
from argparse import Namespace
from pathlib import Path
from tempfile import TemporaryDirectory

from ep_rules.phrases import Refusal

from .. import shipped
from ..words import tell


def run(arguments: Namespace) -> None:
    try:
        data = _named(arguments.foundry_data) if arguments.foundry_data else _found()
        module = _place(shipped.MODULE, data / "modules")
        system = _place(shipped.HOST_SYSTEM, data / "systems")
    except OSError as error:
        detail = error.strerror or str(error)
        raise Refusal("folder_unusable", path=str(error.filename), detail=detail) from None
    if arguments.json:
        print(json.dumps({"module": str(module), "system": str(system)}))
    else:
        print(tell("cli.install.done", module=str(module), system=str(system)))


def usual_roots(platform: str) -> list[Path]:
    home = Path.home()
    if platform == "win32":
        return [Path(os.environ.get("LOCALAPPDATA") or home / "AppData/Local") / "FoundryVTT"]
    if platform == "darwin":
        return [home / "Library/Application Support/FoundryVTT"]
    share = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share")
    roots = [share, home / ".local/share", home, Path("/local")]
    return [root / "FoundryVTT" for root in dict.fromkeys(roots)]


def _found() -> Path:
    roots = usual_roots(sys.platform)
    for root in roots:
        if (moved := _relocated(root)) is not None:
            if not (moved / "Data").is_dir():
                raise Refusal("foundry_moved", path=str(moved))
            return moved / "Data"
        if (root / "Data").is_dir():
            return root / "Data"
    raise Refusal("foundry_not_found", places=", ".join(map(str, roots)))


def _named(folder: Path) -> Path:
    """People name the folder that holds `Data`, or `Data` itself."""
    folder = folder.absolute()
    if not folder.is_dir():
        raise Refusal("no_such_folder", path=str(folder))
    for root in (_relocated(folder), folder):
        if root is not None and (root / "Data").is_dir():
            return root / "Data"
    if folder.name.lower() == "data" or (folder / "worlds").is_dir():
        return folder
    if (folder / "Config").is_dir() or not any(folder.iterdir()):
        return folder / "Data"
    raise Refusal("not_foundry_data", path=str(folder))


def _relocated(root: Path) -> Path | None:
    """Foundry leaves a forwarding address in the usual folder when its data is moved."""
    try:
        path = json.loads((root / "Config" / "options.json").read_bytes()).get("dataPath")
    except (OSError, ValueError, AttributeError):
        return None
    if not (isinstance(path, str) and path):
        return None
    # Path.expanduser raises when "~name" is nobody's home.
    return root / os.path.expanduser(path)  # noqa: PTH111


def _place(package: Path, parent: Path) -> Path:
    """Copy aside and then swap, so that a failure leaves the version that was there."""
    parent.mkdir(parents=True, exist_ok=True)
    destination = parent / package.name
    with TemporaryDirectory(dir=parent, prefix=".epbridge-") as workshop:
        new, old = Path(workshop, "new"), Path(workshop, "old")
        shutil.copytree(package, new)
        if destination.is_symlink() or destination.exists():
            destination.rename(old)
        try:
            new.rename(destination)
        except OSError:
            if old.is_symlink() or old.exists():
                old.rename(destination)
            raise
    return destination
