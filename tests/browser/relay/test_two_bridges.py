"""A click is applied once, and wholly, when the world moves to another GM's bridge."""

import pytest
from playwright.sync_api import expect

from support.bridge.process import BridgeProcess
from support.browser.world import ident
from support.suite import sweep

# The writes of one click, in order, at each of which the first GM's computer may stop.
STOPS = {
    "one actor written": lambda write: write["data"][0].get("_id") == ident("Vesper"),
    "before the card": lambda write: write["type"] == "ChatMessage",
    "before the head": lambda write: write["data"][0].get("_id") == "epbridge.head",
}


@pytest.fixture
def generation():
    return 14


@pytest.fixture
def laptop(tmp_path):
    """The browser settings of a GM who has a bridge of their own."""
    with BridgeProcess(tmp_path / "laptop") as bridge:
        yield {"epbridge.code": bridge.code, "epbridge.address": bridge.address}


def use_own_bridge(screen):
    screen.light.get_by_role("button").first.click()
    screen.page.get_by_role("button", name="Use this bridge instead").click()
    expect(screen.page.locator("#epbridge-pairing")).to_have_count(0)


@pytest.mark.parametrize("stop", sweep(["one actor written"], STOPS))
def test_the_other_bridge_finishes_a_click_and_the_first_can_undo_it(game, laptop, stop):
    gm, assistant = game.gm(), game.join("Assistant", client_settings=laptop)
    gm.deal(2, "Guard 1")
    dialog = assistant.open_damage("Guard 1", "Vesper")
    dialog.locator("[name=amount]").fill("3")
    dialog.get_by_role("radio", name="No armour").check()
    game.table.hold(STOPS[stop])
    dialog.locator("[name=amount]").press("Enter")
    game.table.wait_held()
    assistant.expect_state("Guard 1", damage=5)
    gm.page.close()
    game.table.discard()

    use_own_bridge(assistant)

    expect(dialog).to_have_count(0)
    assistant.deal(1, "Vesper")
    assistant.expect_state("Guard 1", damage=5)
    assistant.expect_state("Vesper", damage=4)
    expect(assistant.cards).to_have_count(3)

    # The assistant's bridge is still running when the first GM takes the world back.
    gm = game.join("GM", client_settings=game.pairing)
    use_own_bridge(gm)
    gm.cards.nth(1).get_by_role("button", name="Undo all").click()
    gm.expect_state("Vesper", damage=1)
    gm.cards.first.get_by_role("button", name="Undo").click()
    gm.expect_state("Guard 1", damage=0)


@pytest.mark.long
def test_a_bridge_that_has_lost_its_journal_does_not_resolve_a_click_again(game):
    gm, player = game.gm(), game.join("Vesper")
    game.table.hold(STOPS["before the card"])
    player.type_in_bar("Vesper", "-3")
    game.table.wait_held()
    game.bridge.kill()
    gm.expect_light("red")
    game.table.discard()
    for file in game.bridge.data_dir.glob("journal.sqlite3*"):
        file.unlink()
    expect(player.light).to_contain_text("Waiting")

    game.bridge.start()

    expect(player.light).not_to_contain_text("Waiting")
    player.expect_state("Vesper", damage=3)
    expect(player.cards).to_have_count(1)
