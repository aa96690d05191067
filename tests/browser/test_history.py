import csv
import io

from playwright.sync_api import expect

from support.game import SCREENSHOTS
from support.world import HIT, firefight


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
