"""`epbridge demo`, as a newcomer meets it."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from support.browser.accessibility import LAPTOP
from support.browser.game import IDLE, SCREENSHOTS
from support.browser.layout import UNREACHABLE
from support.browser.tabs import DESKTOP

SET_THEME = "(_, theme) => game.settings.set('core', 'colorScheme', theme).then(() => {})"
OVERFLOW = """[document.documentElement.scrollWidth - innerWidth,
  document.documentElement.scrollHeight - innerHeight]"""


@contextmanager
def running_demo(options):
    """Runs the command and gives its address. It must then stop cleanly at Ctrl-C."""
    command = [sys.executable, "-m", "ep_bridge", "demo", "--port=0", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as demo:
        try:
            yield re.search(r"http://\S+", demo.stdout.readline())[0]
        finally:
            demo.send_signal(signal.SIGINT)
    assert demo.returncode == 0


def expect_ready(screen):
    """The demo serves each file apart, to two frames at once, which is slow on a busy machine."""
    expect(screen.locator(".ep-lamp")).to_have_attribute("data-colour", "green", timeout=90_000)


def test_the_demo_opens_ready_to_play_with_no_network(browser, generation, tmp_path):
    options = [f"--data-dir={tmp_path}", f"--generation={generation}"]
    with (
        running_demo(options) as url,
        browser.new_context(viewport=DESKTOP, locale="en-GB") as context,
    ):
        page, errors, requested = context.new_page(), [], []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("request", lambda request: requested.append(request.url))
        page.goto(url)
        gm, player = (page.frame_locator(f"iframe >> nth={n}") for n in (0, 1))

        expect(page.locator("body")).to_contain_text("stand-in")
        expect_ready(player)
        player.get_by_role("button", name="Perception").click()

        for screen in (gm, player):
            expect(screen.locator(".chat-message")).to_contain_text("Target number 55")
        player.locator("#board").get_by_role("button", name="Guard 1").hover()
        page.keyboard.press("t")
        player.get_by_role("button", name="Medium Pistol", exact=True).click()
        for screen in (gm, player):
            expect(screen.locator(".ep-headline")).to_contain_text("Guard 1")
        page.screenshot(path=SCREENSHOTS / "demo.png")
        gm.locator("#sidebar-tabs [data-tab=combat]").click()
        expect(gm.locator("li.combatant")).to_have_count(6)
        gm.locator("body").evaluate(IDLE)
        gm.get_by_role("button", name="Begin combat").click()
        expect(gm.locator(".ep-tracker-head")).to_contain_text("Turn 1, phase 1")
        assert errors == []
        # Firefox also lists the opening of the bridge's websocket, which is on another port.
        assert [each for each in requested if not each.startswith("http://127.0.0.1:")] == []


@pytest.mark.long
def test_the_moonlight_demo_leads_from_a_skill_to_a_card(browser, generation):
    options = ["--system=moonlight", f"--generation={generation}"]
    with (
        running_demo(options) as url,
        browser.new_context(viewport=DESKTOP, locale="fr-FR") as context,
    ):
        page = context.new_page()
        page.goto(url)
        gm, player = (page.frame_locator(f"iframe >> nth={n}") for n in (0, 1))
        expect_ready(player)

        player.get_by_role("button", name="Perception").click()
        player.get_by_role("button", name="Lancer").click()

        for screen in (gm, player):
            expect(screen.locator(".chat-message .ep-die")).to_have_count(4)
        page.screenshot(path=SCREENSHOTS / "moonlight-demo.png")


@pytest.mark.long
@pytest.mark.parametrize("generation", [14])
@pytest.mark.parametrize("system", [[], ["--system=moonlight"]], ids=["eclipse-phase", "moonlight"])
def test_the_demo_fits_a_laptop_in_french_in_both_themes(browser, generation, system):
    options = [*system, f"--generation={generation}"]
    with (
        running_demo(options) as url,
        browser.new_context(viewport=LAPTOP, locale="fr-FR") as context,
    ):
        page = context.new_page()
        page.goto(url)
        screens = [page.frame_locator(f"iframe >> nth={n}") for n in (0, 1)]
        for theme in ("dark", "light"):
            for screen in screens:
                expect_ready(screen)
                screen.locator("body").evaluate(SET_THEME, theme)
                for part in screen.locator("#epbridge-light, #sidebar, .ep-sheet").all():
                    assert part.evaluate(UNREACHABLE, "button") == []
            page.screenshot(path=SCREENSHOTS / f"demo-laptop-{len(system)}-{theme}.png")
        assert page.evaluate(OVERFLOW) == [0, 0]
