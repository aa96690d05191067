"""Undoing and restoring from the cards in the chat."""

import pytest
from playwright.sync_api import expect

from support.browser.game import part
from support.browser.world import firefight

FRAG = "Frag (standard grenade)"
BETWEEN_THE_GUARDS = (950, 250)


@pytest.fixture
def world():
    return firefight()


def test_a_victim_is_exempted_and_restored_and_the_blast_goes_with_its_grenade(game):
    gm, (kestrel, sheet) = game.gm(), game.player("Kestrel")
    dialog = kestrel.open_attack(sheet, FRAG)
    dialog.get_by_label("Trigger").select_option("timer")
    dialog.get_by_role("button", name="Attack", exact=True).click()
    expect(kestrel.page.locator("#epbridge-point-picker")).to_be_visible()
    thrown = kestrel.new_card(lambda: kestrel.click_map(*BETWEEN_THE_GUARDS))
    blast = kestrel.new_card(thrown.get_by_role("button", name="Detonate").click)
    gm.expect_state("Guard 1", damage=13)
    caught = blast.locator(".ep-part").count() - 1
    expect(blast.locator(".ep-headline")).to_contain_text(f"{caught} caught")

    gm.cards.last.get_by_role("button", name="Undo for Guard 1").click()

    gm.expect_state("Guard 1", damage=0)
    expect(blast.locator(".ep-headline")).to_contain_text(f"{caught - 1} caught")
    expect(part(blast, "Guard 1")).to_contain_text("Undone")
    expect(blast.get_by_role("button", name="Restore")).to_have_count(0)
    gm.shoot("exempted")

    gm.cards.last.get_by_role("button", name="Restore for Guard 1").click()

    gm.expect_state("Guard 1", damage=13)
    expect(blast.locator(".ep-headline")).to_contain_text(f"{caught} caught")

    gm.cards.first.get_by_role("button", name="Undo", exact=True).click()

    gm.expect_state("Guard 1", damage=0)
    gm.expect_state("Guard 2", damage=0)
    expect(kestrel.page.locator(".ep-card.ep-undone")).to_have_count(2)
    expect(kestrel.area()).to_have_count(0)
