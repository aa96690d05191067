"""The system's Firefox, which Playwright drives through the standard WebDriver BiDi protocol."""

import os
import shutil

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
    # Gives tests a non-secure origin that is still this machine.
    "network.dns.localDomains": "lan.test",
}


def launch(firefox: BrowserType) -> Browser:
    """Start the browser named by EPBRIDGE_FIREFOX, or the first Firefox on the PATH."""
    found = map(shutil.which, NAMES)
    executable = os.environ.get("EPBRIDGE_FIREFOX") or next(filter(None, found), None)
    if executable is None:
        raise RuntimeError("Install Firefox (apt-get install firefox-esr) or set EPBRIDGE_FIREFOX.")
    return firefox.launch(
        channel="moz-firefox", executable_path=executable, firefox_user_prefs=PREFERENCES
    )
