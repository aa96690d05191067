"""The system's Firefox, which Playwright drives through the standard WebDriver BiDi protocol."""

import json
import os
import shutil
from pathlib import Path
from shlex import quote

from playwright.sync_api import Browser, BrowserType

NAMES = ("firefox-esr", "firefox")

# These add to Playwright's own, which turn off updates, telemetry and safe browsing.
PREFERENCES = {
    "browser.region.network.url": "",
    "browser.topsites.contile.enabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    # What no preference turns off, such as Firefox's remote settings, finds no server.
    "network.dns.disabled": True,
    # Lets a test read the clipboard, for which Firefox has no permission to grant.
    "dom.events.testing.asyncClipboard": True,
    # Gives tests a non-secure origin that is still this machine.
    "network.dns.localDomains": "lan.test",
}

# Adds the preferences to whichever profile it is given.
WRAPPER = """#!/bin/sh
for word; do
  [ "$last" = --profile ] && cat {preferences} >>"$word/user.js"
  last=$word
done
exec {program} "$@"
"""


def executable() -> str:
    """The browser named by EPBRIDGE_FIREFOX, or the first Firefox on the PATH."""
    found = map(shutil.which, NAMES)
    if program := os.environ.get("EPBRIDGE_FIREFOX") or next(filter(None, found), None):
        return program
    raise RuntimeError("Install Firefox (apt-get install firefox-esr) or set EPBRIDGE_FIREFOX.")


def launch(firefox: BrowserType) -> Browser:
    return firefox.launch(
        channel="moz-firefox", executable_path=executable(), firefox_user_prefs=PREFERENCES
    )


def offline(folder: Path) -> Path:
    """A Firefox with the suite's preferences, for a program that starts its own browser."""
    preferences, wrapper = folder / "user.js", folder / "firefox"
    lines = (f'\nuser_pref("{key}", {json.dumps(value)});' for key, value in PREFERENCES.items())
    preferences.write_text("".join(lines))
    wrapper.write_text(
        WRAPPER.format(preferences=quote(str(preferences)), program=quote(executable()))
    )
    wrapper.chmod(0o755)
    return wrapper
