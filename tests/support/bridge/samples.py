"""Real files from the books and from other tools, kept beside the checkout for their licence."""

import json
from pathlib import Path

FOLDER = Path(__file__).parents[4] / "shared/import/samples"
OWN = Path(__file__).parents[2] / "bridge/importers/fixtures"


def expected_values():
    """Each file with its model-labelled values: ours, and the real ones if they are there."""
    for folder in (OWN, FOLDER):
        if (folder / "expected.json").exists():
            files = json.loads((folder / "expected.json").read_bytes())["files"]
            yield from ((folder / name, values) for name, values in files.items())
