"""The module's language files: Foundry loads those that `module.json` lists, and merges them."""

import json
from collections import Counter

import pytest

from ep_bridge import shipped

pytestmark = pytest.mark.parametrize("language", ["en", "fr"])


def files(language):
    return sorted((shipped.MODULE / "lang").rglob(f"{language}.json"))


def keys(tree):
    for name, value in tree.items():
        yield from (f"{name}.{key}" for key in keys(value)) if isinstance(value, dict) else [name]


def test_the_manifest_lists_every_language_file(language):
    manifest = json.loads((shipped.MODULE / "module.json").read_bytes())
    listed = [each["path"] for each in manifest["languages"] if each["lang"] == language]

    assert sorted(shipped.MODULE / path for path in listed) == files(language)


def test_no_key_is_in_two_files(language):
    found = Counter(key for path in files(language) for key in keys(json.loads(path.read_bytes())))

    assert found["EPBRIDGE.card.undo"] == 1
    assert [key for key, count in found.items() if count > 1] == []
