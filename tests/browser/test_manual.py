"""The manual's examples that need a browser."""

import re

import pytest
from playwright.sync_api import expect

from support.browser.moonlight import demo_world, sit
from support.browser.pictures import retake
from support.browser.world import firefight, named
from support.examples.option import ROOT
from support.manual import blocks, prose, spans


@pytest.fixture
def generation():
    return 14


def command_lines():
    """The lines of `/ep` in the manual's tables: Eclipse Phase's, then Moonlight's."""
    tables = re.findall(r"(?:^\|.*\n)+", prose("docs/macros.md"), re.MULTILINE)
    return [[span for span in spans(table) if span.startswith("/ep ")] for table in tables]


def test_the_macros_and_chat_commands_each_make_a_card(start):
    world = firefight()
    named(named(world["actors"], "Moth")["items"], "Medium Pistol")["name"] = "Pistolet moyen"
    game = start(world)
    lines = command_lines()[0]
    (macro,) = blocks("docs/macros.md", "js")
    gm = game.gm()
    gm.select("Vesper")
    gm.target("Guard 3")

    gm.page.evaluate(f"async () => {{ const [token] = canvas.tokens.controlled; {macro} }}")

    expect(gm.cards).to_have_count(macro.count("await"))
    gm.select("Moth")
    assert len(lines) == 10
    for line in lines:
        gm.new_card(lambda line=line: gm.say(line))


@pytest.mark.long
def test_moonlights_chat_commands_each_make_a_card(start):
    gm, lines = sit(start(demo_world()), "MJ"), command_lines()[1]
    gm.select("Vesper")

    assert len(lines) == 6
    for line in lines:
        gm.new_card(lambda line=line: gm.say(line))


@pytest.mark.long
def test_every_picture_can_be_retaken(browser, tmp_path):
    retake(browser, tmp_path)

    assert sorted(p.name for p in tmp_path.iterdir()) == sorted(
        p.name for p in ROOT.glob("docs/images/*")
    )
