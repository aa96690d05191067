"""Starts a browser that the user already has, with a new profile. None is downloaded."""

import os
import shutil
from pathlib import Path

from playwright.sync_api import Browser, Error, Playwright

from ep_rules.phrases import Refusal

# In order of preference: Playwright's channel, which knows where each is usually installed, and
# the programs to look for on the PATH first.
_BROWSERS = {
    "chrome": ("chrome", ("google-chrome",)),
    "edge": ("msedge", ("microsoft-edge",)),
    "chromium": (None, ("chromium", "chromium-browser")),
    "firefox": ("moz-firefox", ("firefox", "firefox-esr")),
}
# Foundry's map needs WebGL, for which a Chromium with no window leaves the graphics card unused.
_CHROMIUM_SWITCHES = ["--enable-gpu", "--ignore-gpu-blocklist"]


def launch(playwright: Playwright, chosen: str | None, shown: bool) -> Browser:
    """Starts the browser with that name or at that path, or else the first that can be started."""
    error = ""
    for channel, program in _candidates(chosen):
        try:
            return _launch(playwright, channel, program, shown)
        except Error as failure:
            # One that is installed and fails says more than the ones that are missing.
            if program or not error:
                error = failure.message.partition("\n")[0]
    raise Refusal("trial_browser", detail=error or str(chosen or "chromium"))


def _candidates(chosen: str | None) -> list[tuple[str | None, str | None]]:
    if chosen and chosen.lower() not in _BROWSERS:
        is_firefox = "firefox" in Path(chosen).name.lower()
        return [("moz-firefox" if is_firefox else None, shutil.which(chosen) or chosen)]
    wanted = [_BROWSERS[chosen.lower()]] if chosen else list(_BROWSERS.values())
    found = [(each, next(filter(None, map(shutil.which, names)), None)) for each, names in wanted]
    return [(channel, program) for channel, program in found if channel or program]


def _launch(
    playwright: Playwright, channel: str | None, program: str | None, shown: bool
) -> Browser:
    if channel == "moz-firefox":
        return playwright.firefox.launch(
            channel=channel, executable_path=program, headless=not shown
        )
    # Playwright turns the sandbox off unless asked, but Chromium has none for root.
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return playwright.chromium.launch(
        channel=channel,
        executable_path=program,
        headless=not shown,
        args=_CHROMIUM_SWITCHES,
        chromium_sandbox=not is_root,
    )
