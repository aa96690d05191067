"""Copies of the module and of the practice table that a page loads in a few requests.

As they are shipped, the two take some 300 requests, which cost a browser more than most tests do.
So the quick suite joins their scripts, and the module's language files. `--all` serves the shipped
files to Chromium, and the tests of the demo and of installing serve them to any browser.
"""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from support.browser.table import CLIENT

BUNDLER = Path(__file__).parents[2] / "js/bundle.mjs"


def _is_served_as_shipped(request):
    """Never to Firefox, which reports each request to its driver, and takes three times as long."""
    parameters = request.node.callspec.params if hasattr(request.node, "callspec") else {}
    return request.config.getoption("--all") and parameters.get("browser_name") != "firefox"


@pytest.fixture
def served_client(request):
    """The folder that the practice table serves as its own pages."""
    return CLIENT if _is_served_as_shipped(request) else request.getfixturevalue("bundled_client")


@pytest.fixture
def served_module(request):
    """The folder that the practice table serves as the module."""
    name = "module_source" if _is_served_as_shipped(request) else "bundled_module"
    return request.getfixturevalue(name)


@pytest.fixture(scope="session")
def bundled_client(tmp_path_factory):
    copy = shutil.copytree(CLIENT, tmp_path_factory.mktemp("bundled") / CLIENT.name)
    pages_scripts = [copy / "client/start.mjs", copy / "demo.mjs"]
    _bundle(*pages_scripts)
    # A page preloads every script that it finds.
    for script in set(copy.rglob("*.mjs")) - set(pages_scripts):
        script.unlink()
    return copy


@pytest.fixture(scope="session")
def bundled_module(tmp_path_factory, module_source):
    copy = shutil.copytree(module_source, tmp_path_factory.mktemp("bundled") / module_source.name)
    manifest = json.loads((copy / "module.json").read_bytes())
    _bundle("--open", *(copy / script for script in manifest["esmodules"]))
    manifest["languages"] = _join_languages(copy, manifest["languages"])
    (copy / "module.json").write_text(json.dumps(manifest))
    return copy


def _bundle(*arguments):
    ran = subprocess.run(["node", BUNDLER, *arguments], capture_output=True, text=True, check=False)
    assert ran.returncode == 0, f"{ran.stderr}\nTo install esbuild: scripts/test --set-up-only"


def _join_languages(folder, listed):
    """Writes one file for each language, and returns the manifest's entries for those."""
    sentences, entries = {}, {}
    for entry in listed:
        language = entry["lang"]
        _merge(
            sentences.setdefault(language, {}), json.loads((folder / entry["path"]).read_bytes())
        )
        entries[language] = entry | {"path": f"lang/{language}.json"}
    for language, entry in entries.items():
        (folder / entry["path"]).write_text(json.dumps(sentences[language]))
    return list(entries.values())


def _merge(tree, more):
    for key, value in more.items():
        tree[key] = _merge(tree.get(key, {}), value) if isinstance(value, dict) else value
    return tree
