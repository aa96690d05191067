"""The manual's examples that need a browser."""

import pytest
from playwright.sync_api import expect

from support.browser.pictures import retake
from support.browser.world import firefight, named
from support.examples.option import ROOT
from support.manual import blocks, prose, spans


@pytest.fixture
def generation():
    return 14


def test_the_macros_and_chat_commands_each_make_a_card(start):
    world = firefight()
    named(named(world["actors"], "Moth")["items"], "Medium Pistol")["name"] = "Pistolet moyen"
    game = start(world)
    lines = [span for span in spans(prose("docs/macros.md")) if span.startswith("/ep ")]
    (macro,) = blocks("docs/macros.md", "js")
    gm = game.gm()
    gm.select("Vesper")
    gm.target("Guard 3")

    gm.page.evaluate(f"async () => {{ const [token] = canvas.tokens.controlled; {macro} }}")

    expect(gm.cards).to_have_count(macro.count("await"))
    gm.select("Moth")
    assert len(lines) == 6
    for line in lines:
        gm.new_card(lambda line=line: gm.say(line))


@pytest.mark.long
def test_every_picture_can_be_retaken(browser, tmp_path):
    retake(browser, tmp_path)

    assert sorted(p.name for p in tmp_path.iterdir()) == sorted(
        p.name for p in ROOT.glob("docs/images/*")
    )
