"""One user's tab in the trial's browser."""

import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

from playwright.sync_api import Browser, ConsoleMessage, Error, Locator

from ep_bridge.i18n import translate
from ep_bridge.server.websocket import is_loopback

from .joining import join
from .secrets import Secrets

Found = TypeVar("Found")

# Generous, since Foundry is slow on a computer that draws its map without a graphics card.
WAIT_SECONDS = 45
LOAD_SECONDS = 180

_SCRIPT = Path(__file__).with_name("in_page.mjs")
# Foundry never answers a write if its socket drops meanwhile, and Playwright would wait for ever.
_CALL = """async ([source, name, given, seconds]) => {
  const script = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const late = (_, fail) => setTimeout(fail, seconds * 1000, new Error(`${name}: ${seconds} s`));
  return Promise.race([script[name](...given), new Promise(late)]);
}"""
# The lines of Playwright's log that say what keeps it from clicking.
_OBSTACLE = re.compile("intercepts|element is (not|outside)|detached")
_SECRET = ":is([data-secret], [name=code], [type=password])"
# A cover is not enough, since text may overflow its element.
_BLANK_SECRETS = f"{_SECRET}, {_SECRET} * {{ opacity: 0 !important; transition: none !important }}"

# Of an error that a page logs, Firefox tells its driver only "Error".
SPELL_OUT_ERRORS = """{
  const { error } = console;
  const spelt = (each) => (each instanceof Error ? `${each}\\n${each.stack}` : each);
  console.error = (...logged) => error(...logged.map(spelt));
}"""


class StepFailed(Exception):
    """A step cannot go on. The message says what was expected."""


class Seat:
    """`console` has its errors and deprecation warnings; `covered`, what could not be clicked."""

    def __init__(self, browser: Browser, address: str, secrets: Secrets) -> None:
        self._address, self._secrets = address, secrets
        self.console: list[tuple[str, str]] = []
        self.covered: list[str] = []
        url = urlsplit(address)
        # A Foundry at home often has a certificate of its own making.
        context = browser.new_context(
            viewport={"width": 1600, "height": 1000}, ignore_https_errors=is_loopback(url.hostname)
        )
        context.set_default_timeout(WAIT_SECONDS * 1000)
        # What a GM allows once on a hosted Foundry. Only some browsers have this permission.
        with suppress(Error):
            context.grant_permissions(["local-network-access"], origin=f"https://{url.netloc}")
        if browser.browser_type.name == "firefox":
            context.add_init_script(SPELL_OUT_ERRORS)
        self.page = context.new_page()
        self.page.on("console", self._note)
        self.page.on("pageerror", lambda error: self._add("error", error.stack or error.message))

    def _note(self, message: ConsoleMessage) -> None:
        if message.type == "error" or "deprecated" in message.text.lower():
            self._add(message.type, f"{message.text} ({message.location['url']})")

    def _add(self, kind: str, text: str) -> None:
        if (kind, text) not in self.console:
            self.console.append((kind, text))

    def join(self, user: str, password: str = "") -> None:
        join(self.page, self._address, user, password)
        # Short cookies hold preferences, and would match everywhere.
        values = (cookie.get("value", "") for cookie in self.page.context.cookies())
        self._secrets.add(*(value for value in values if len(value) >= 8))

    def wait_ready(self) -> None:
        self.page.wait_for_function("globalThis.game?.ready", timeout=LOAD_SECONDS * 1000)

    def call(self, name: str, *given: object) -> Any:
        """Calls a function of `in_page.mjs`."""
        source = _SCRIPT.read_text("utf-8")
        return self.page.evaluate(_CALL, [source, name, list(given), WAIT_SECONDS])

    def until(self, look: Callable[[], Found], otherwise: Callable[[], str]) -> Found:
        """What `look` gives, once it gives something. If it never does, the step fails."""
        deadline = time.monotonic() + WAIT_SECONDS
        while not (found := look()):
            if time.monotonic() > deadline:
                raise StepFailed(otherwise())
            self.page.wait_for_timeout(100)
        return found

    def press(self, button: Locator) -> None:
        """Clicks. A button that the mouse cannot reach is noted and pressed by script, to go on."""
        # In Firefox, only the tab in front has the focus.
        self.page.bring_to_front()
        button.wait_for(state="attached")
        # Foundry starts its tour some time after the world is ready.
        self.call("showChat")
        try:
            button.click(trial=True)
        except Error as error:
            name = button.get_attribute("aria-label") or button.text_content() or ""
            causes = [line for line in error.message.splitlines() if _OBSTACLE.search(line)]
            said = translate("trial.covered", name=" ".join(name.split()))
            self.covered.append("\n".join([said, *(cause.strip() for cause in causes[-1:])]))
            button.evaluate("(button) => button.click()")
        else:
            button.click()

    def picture(self) -> bytes:
        """A screenshot, in which whatever shows a secret is painted over."""
        self.call("markSecrets", sorted(self._secrets.found_in(self.call("shownText"))))
        covers = [self.page.locator(_SECRET)]
        return self.page.screenshot(mask=covers, mask_color="#444", style=_BLANK_SECRETS)
