"""Helpers for playing Projet Moonlight in French, in the demo's world."""

import re

from playwright.sync_api import expect

from ep_bridge.cli.commands.demo import sample_world
from support.browser.game import Screen
from support.browser.table import join

USERS = {"MJ": "gm00000000000000", "Vesper": "player0000000000", "Moth": "second0000000000"}


def demo_world():
    return sample_world("moonlight", "fr")


def sit(game, name, lang="fr"):
    paired = game.pairing if name == "MJ" else {}
    screen = Screen(join(game.browser, game.table, USERS[name], lang=lang, client_settings=paired))
    game.screens.append(screen)
    screen.expect_light("green")
    screen.page.wait_for_function("game.actors.contents.every((a) => a.system.derived.seal)")
    return screen


def script(game, **pools):
    """Scripts the faces of each pool of dice. An unscripted die is a success."""
    game.bridge.script(
        {f"{key}.{n}": [f] for key, faces in pools.items() for n, f in enumerate(faces)}
    )


def press(place, name):
    place.get_by_role("button", name=re.compile(f"^{name}".replace(" ", r"\s"))).click()


def roll(screen):
    card = screen.new_card(lambda: press(screen.dialog, "Lancer"))
    expect(screen.dialog).to_have_count(0)
    return card
