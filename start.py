"""Double-click this file: it installs EP Bridge in your home folder, then opens its menu.

It runs before anything is installed, so it uses only the standard library, and an old Python
must be able to parse it, so as to say that it is too old.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

SOURCE = Path(__file__).resolve().parent
SHIPPED = ("bridge", "rules", "protocol", "foundry-module")
# The virtual environment. It is in the home folder, not beside this file, so that the desktop icon
# still works after the download is deleted or replaced.
PROGRAM = Path.home() / ".epbridge"
PYTHON = PROGRAM / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Holds the version and the fingerprint of what was last installed.
STAMP = PROGRAM / "installed-from"


def say(key: str) -> str:
    """A message in both languages, since the code that chooses one is not installed yet."""
    files = (SOURCE / f"bridge/ep_bridge/lang/setup/{language}.json" for language in ("en", "fr"))
    return "\n".join(json.loads(file.read_bytes())["starter"][key] for file in files)


def fingerprint() -> str:
    """A hash of the downloaded source, to tell whether it has changed since it was installed."""
    digest = hashlib.sha256((SOURCE / "pyproject.toml").read_bytes())
    for path in sorted(path for folder in SHIPPED for path in (SOURCE / folder).rglob("*")):
        if path.is_file() and path.suffix != ".pyc":
            digest.update(path.read_bytes())
    return digest.hexdigest()


def is_older(version: str, other: str) -> bool:
    first, second = ([*map(int, re.findall(r"\d+", each))] for each in (version, other))
    return first < second


def own_version() -> str:
    manifest = SOURCE / "foundry-module/epbridge/module.json"
    return str(json.loads(manifest.read_bytes())["version"])


def succeeds(*command: object) -> bool:
    try:
        return subprocess.call([str(word) for word in command]) == 0
    except OSError:
        return False


def install() -> None:
    if not (SOURCE / "pyproject.toml").exists():
        # Double-clicking inside a zip on Windows extracts only this file, so the language files
        # are missing too.
        sys.exit("Unzip the whole folder first.\nDécompressez d’abord tout le dossier.")
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(say("old_python"))
    # An upgrade of Python itself can leave the old environment unable to start.
    usable = succeeds(PYTHON, "-I", "-c", "import pip")
    stamp = STAMP.read_text() if usable and STAMP.exists() else ""
    wanted = f"{own_version()} {fingerprint()}"
    if stamp == wanted:
        return
    if is_older(own_version(), stamp.rpartition(" ")[0]):
        print(say("newer_kept"), flush=True)
        return
    print(say("installing"), flush=True)
    if not (usable or succeeds(sys.executable, "-m", "venv", "--clear", PROGRAM)):
        sys.exit(say("no_venv"))
    pip = [PYTHON, "-I", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    if not succeeds(*pip, "install", SOURCE):
        sys.exit(say("no_packages"))
    STAMP.write_text(wanted)


def main() -> int:
    try:
        install()
    except SystemExit as refusal:
        print(refusal, file=sys.stderr)
        if sys.stdin.isatty():
            # Wait for Enter, or the window would close before the message could be read.
            input()
        return 1
    except KeyboardInterrupt:
        return 130
    with subprocess.Popen([PYTHON, "-I", "-m", "ep_bridge", *sys.argv[1:]]) as program:
        while program.returncode is None:
            # Ctrl-C reaches the bridge too, which needs a moment to stop cleanly.
            with suppress(KeyboardInterrupt):
                program.wait()
    return program.returncode


if __name__ == "__main__":
    sys.exit(main())
