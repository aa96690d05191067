"""Where the Foundry packages that ship with the bridge are, and which version they all share."""

import json
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent
_IN_WHEEL = _PACKAGE / "foundry_module"
_ROOT = _IN_WHEEL if _IN_WHEEL.is_dir() else _PACKAGE.parents[1] / "foundry-module"

MODULE = _ROOT / "epbridge"
HOST_SYSTEM = _ROOT / "epbridge-host"
PRACTICE_TABLE = _ROOT / "practice-table"
DEMO = _ROOT / "epbridge-demo"


@cache
def version() -> str:
    return str(json.loads((MODULE / "module.json").read_bytes())["version"])
