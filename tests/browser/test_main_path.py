"""The main path, which the quick suite plays in Firefox as well as in Chromium."""

import pytest
from playwright.sync_api import expect

from support.browser.game import button
from support.browser.world import HIT, firefight


@pytest.mark.firefox
def test_pair_roll_attack_damage_undo_and_reconnect(start, bridge):
    game = start(firefight())
    gm, (player, sheet) = game.join("GM"), game.player("Vesper")
    gm.paste_code(bridge)
    for screen in (gm, player):
        screen.expect_light("green")

    expect(player.new_card(lambda: player.roll(sheet, "Perception"))).to_contain_text("Perception")

    bridge.script(HIT)
    player.target("Guard 3")
    player.fire(sheet)
    player.expect_state("Guard 3", damage=9)

    card = gm.deal(3, "Guard 1")
    player.expect_state("Guard 1", damage=3)
    button(card, "Undo").click()
    player.expect_state("Guard 1", damage=0)

    bridge.stop()
    gm.expect_light("red")
    bridge.start()
    for screen in (gm, player):
        screen.expect_light("green")
    button(gm.cards.nth(1), "Undo for Guard 3").click()
    player.expect_state("Guard 3", damage=0)
    gm.shoot("main-path")
