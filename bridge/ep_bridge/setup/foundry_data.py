"""Finding the `Data` folder of the Foundry on this computer."""

import json
import os
import sys
from pathlib import Path

from ep_bridge.server.app_data import local_app_data
from ep_rules.phrases import Refusal


def find_foundry_data(named: Path | None) -> Path | None:
    """Foundry's `Data` folder, from the folder that the user named or else the usual places.

    None if no folder is named and the usual places hold no Foundry.
    """
    return _named(named) if named else _found()


def not_found() -> Refusal:
    return Refusal("foundry_not_found", places=", ".join(map(str, _roots())))


def _roots() -> list[Path]:
    chosen = os.environ.get("FOUNDRY_VTT_DATA_PATH")
    return [*([Path(chosen)] if chosen else []), *_usual_roots(sys.platform)]


def _usual_roots(platform: str) -> list[Path]:
    home = Path.home()
    if platform == "win32":
        return [local_app_data() / "FoundryVTT"]
    if platform == "darwin":
        return [home / "Library/Application Support/FoundryVTT"]
    share = Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share")
    roots = [share, home / ".local/share", home, Path("/local")]
    return [root / "FoundryVTT" for root in dict.fromkeys(roots)]


def _found() -> Path | None:
    for root in _roots():
        if (moved := _relocated(root)) is not None:
            if not (moved / "Data").is_dir():
                raise Refusal("foundry_moved", path=str(moved))
            return moved / "Data"
        if (root / "Data").is_dir():
            return root / "Data"
    return None


def _named(folder: Path) -> Path:
    """The `Data` folder meant by `folder`, which may be `Data` itself or its parent."""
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
    """Where the user has moved Foundry's data, according to `root`'s Config/options.json."""
    try:
        path = json.loads((root / "Config" / "options.json").read_bytes()).get("dataPath")
    except (OSError, ValueError, AttributeError):
        return None
    if not (isinstance(path, str) and path):
        return None
    # Not Path.expanduser, which raises for "~name" when there is no such user.
    return root / os.path.expanduser(path)  # noqa: PTH111
