"""The history dialog, and the files that it exports."""

import csv
import io

import pytest
from playwright.sync_api import expect

from support.browser.game import SCREENSHOTS, button
from support.browser.world import HIT, firefight


def test_the_gm_exports_the_evening_in_two_clicks(start, bridge, tmp_path):
    game = start(firefight())
    gm = game.gm()
    vesper, sheet = game.player("Vesper")
    gm.light.get_by_role("button", name="History").click()
    gm.dialog.get_by_role("button", name="Recap and dice").click()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("recorded nothing")
    gm.page.keyboard.press("Escape")
    bridge.script(HIT)
    vesper.target("Guard 3")
    vesper.fire(sheet)
    gm.deal(5, "Guard 1").get_by_role("button", name="Undo").click()
    gm.expect_state("Guard 1", damage=0)
    gm.settle()
    expect(vesper.light.get_by_role("button", name="History")).to_have_count(0)

    gm.count_gestures()
    gm.light.get_by_role("button", name="History").click()
    recap = gm.download("Recap and dice")

    assert gm.gestures() == 2
    gm.shoot("history-dialog")
    recap.save_as(tmp_path / recap.suggested_filename)
    page = gm.page.context.new_page()
    page.goto((tmp_path / recap.suggested_filename).as_uri())
    assert recap.suggested_filename.endswith("-gm.html")
    expect(page.locator("h1")).to_contain_text("GM’s copy, with secrets")
    expect(page.locator("article")).to_have_count(2)
    expect(page.locator("article").last.locator("del")).to_have_count(2)
    expect(page.locator("article").first).to_contain_text("Guard 3")
    expect(page.locator("figure h3")).to_have_text(["Vesper, d100", "The GM’s characters, d100"])
    page.screenshot(path=SCREENSHOTS / "history-recap.png")

    # A GM tab that is not the relay asks through it, in its own language.
    assistant = game.join("Assistant", lang="fr")
    assistant.light.get_by_role("button", name="Historique").click()
    assistant.dialog.get_by_label("Pour les joueurs").check()
    table = assistant.download("Tableur")
    text = table.path().read_text("utf-8")
    rows = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff")), delimiter=";"))
    assert text.startswith("\ufeff")
    assert table.suggested_filename.endswith("-joueurs.csv")
    assert rows[0]["Version"] == "version des joueurs"
    assert [row["Personnage"] for row in rows] == ["Vesper", "Guard 3", "Guard 1"]


@pytest.mark.long
@pytest.mark.parametrize("generation", [14])
def test_a_blast_is_struck_with_its_grenade_in_the_chat_and_the_spreadsheet(start):
    gm = start(firefight()).gm()
    dialog = gm.open_attack(gm.open_hud("Kestrel"), "Frag (standard grenade)")
    dialog.get_by_label("Trigger").select_option("timer")
    dialog.get_by_role("button", name="Attack", exact=True).click()
    expect(gm.page.locator("#epbridge-point-picker")).to_be_visible()
    live = gm.new_card(lambda: gm.click_map(950, 250))
    blast = gm.new_card(live.get_by_role("button", name="Detonate").click)
    gm.expect_state("Guard 1", damage=13)

    button(live, "Undo").last.click()

    gm.expect_state("Guard 1", damage=0)
    expect(blast.locator(".ep-title")).to_contain_text("Undone")
    gm.settle()
    gm.light.get_by_role("button", name="History").click()
    text = gm.download("Spreadsheet").path().read_text("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert (len({row["Card"] for row in rows}), {row["Marks"] for row in rows}) == (2, {"undone"})
