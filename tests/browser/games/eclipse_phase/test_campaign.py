"""Favours, horror, healing, psi, the mesh and new bodies, beyond what the evening plays of them."""

import json

import pytest
from playwright.sync_api import expect

from ep_bridge import shipped
from support.browser.accessibility import AXE, LAPTOP, SERIOUS
from support.browser.game import budget, button, expect_told, part
from support.browser.world import actor, arm, campaign, named, user_id

DAY = 86_400
# The evening takes each of these dialogs and cards through both generations.
pytestmark = pytest.mark.parametrize("generation", [14])


@pytest.fixture
def world():
    world = campaign()
    named(world["scenes"][0]["tokens"], "Vesper").update(x=500, y=300)
    return world


def show(sheet, tab):
    sheet.get_by_role("tab", name=tab).click()


def choose(dialog, name):
    dialog.get_by_role("radio", name=name).check()


def test_a_spent_favour_is_refused_burned_for_and_refreshed_by_time(game, bridge):
    """EP-REP-2 to 4."""
    gm, (moth, sheet) = game.gm(), game.player("Moth")
    button(sheet, "Tallow").click()
    button(sheet, "@-rep 45").click()
    choose(moth.dialog, "Moderate")
    expect_told(moth.submit(), "Help from Tallow +10", "Favour granted")

    button(sheet, "@-rep 45").click()
    expect(moth.dialog).to_contain_text("Used up: Moderate, for 7 days")
    choose(moth.dialog, "Moderate")
    expect(moth.dialog.get_by_role("alert")).to_contain_text("burn 5 rep")
    moth.shoot("favor-used")
    assert len(bridge.rolled()) == 1
    choose(moth.dialog, "Burn rep")
    moth.dialog.get_by_label("Rep burned for a bonus").fill("10")
    expect_told(moth.submit(), "Target number 60", "Rep burned: 15, leaving 30")
    expect(button(sheet, "@-rep 30")).to_be_visible()

    gm.amend(gm.cards.last, lambda dialog: dialog.get_by_label("Rep burned for").fill("0"))
    expect(button(sheet, "@-rep 40")).to_be_visible()
    button(gm.cards.last, "Undo").click()
    expect(button(sheet, "@-rep 45")).to_be_visible()

    button(gm.light, "Let time pass").click()
    gm.dialog.get_by_label("Unit").select_option("weeks")
    week = gm.submit()
    expect(week).to_contain_text("Available again: @-rep favour: Moderate")
    moth.expect_clock(7 * DAY)
    gm.amend(week, lambda dialog: dialog.get_by_label("Unit").select_option("days"))
    moth.expect_clock(DAY)
    show(sheet, "State")
    expect(sheet.locator(".ep-lasting")).to_contain_text("for 6 days")
    gm.settle()
    button(week, "Undo all").click()
    moth.expect_clock(0)
    expect(sheet.locator(".ep-lasting")).to_contain_text("for 7 days")


def test_players_roll_their_own_called_tests_and_get_their_moxie_back(start, world, bridge):
    """EP-STR-1 and 5, EP-MOX-1. The witness is in the list of actors, and on no map."""
    world["actors"].append(actor("Witness", skills={}))
    game = start()
    gm, (vesper, sheet) = game.gm(), game.player("Vesper", lang="fr")
    bridge.script({"actor0.roll": [72], "actor2.roll": [80]})
    button(gm.light, "Stress test").click()
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Choose a cause")
    gm.dialog.get_by_text("Others").click()
    for name in ("Kestrel", "Tallow", "Witness"):
        gm.dialog.get_by_label(name).click()
    gm.dialog.get_by_label("Stress value").fill("7")
    gm.dialog.get_by_label("Players roll their own").check()
    gm.shoot("stress-dialog")
    card = gm.submit()
    gm.expect_state("Witness", stress=7, traumas=1)
    expect(vesper.cards.get_by_role("button")).to_have_count(1)

    button(vesper.cards, "Lancer").click()

    gm.expect_state("Vesper", stress=7, traumas=1)
    expect(part(card, "Moth")).to_contain_text("Has yet to roll")
    show(sheet, "État")
    sheet.get_by_label("Dérangement mineur").first.select_option(label="Vertiges")
    expect(button(sheet, "Mettre fin à : Dérangement mineur : Vertiges")).to_be_visible()
    vesper.shoot("stress-fr")
    button(vesper.cards, "Audace : inverser en 27").click()
    gm.expect_state("Vesper", stress=0, traumas=0, moxie=1)
    expect(sheet.locator(".ep-lasting li")).to_have_count(0)

    with budget(1, gm):
        gm.new_card(button(gm.light, "Refresh Moxie").click)
    vesper.expect_state("Vesper", moxie=2)

    button(gm.light, "Roll for the party").click()
    gm.dialog.get_by_label("Who sees it").select_option("secret")
    gm.dialog.get_by_label("Players roll their own").check()
    expect(gm.dialog.get_by_label("Who sees it")).to_have_value("public")
    called = gm.submit()
    button(vesper.cards.last, "Lancer").click()
    expect(part(called, "Vesper")).to_contain_text("Success")
    expect(part(called, "Tallow")).to_contain_text("Has yet to roll")


def test_a_stress_test_from_the_map_is_for_the_selected_tokens(game, bridge):
    gm = game.gm()
    bridge.script({"actor1.roll": [50]})
    gm.select("Guard 1", "Guard 2")
    button(gm.open_hud("Guard 1"), "Stress test").click()
    gm.dialog.get_by_label("Cause").select_option("murder_scene")
    card = gm.submit()

    expect(card.locator(".ep-name")).to_have_text(["Guard 1", "Guard 2"])
    gm.expect_state("Guard 2", stress=5)
    gm.amend(card, lambda dialog: dialog.get_by_label("Modifier to the test").fill("10"))
    gm.expect_state("Guard 2", stress=0)


def test_a_medic_with_no_map_mends_a_body_and_a_mind(start, world, bridge):
    """EP-HEAL-1 and 3, EP-STR-8 and 9."""
    world["scenes"][0]["tokens"] = []
    moth = named(world["actors"], "Moth")
    moth["system"] |= {
        "stress": 4,
        "bodies": {moth["items"][0]["_id"]: {"damage": 20, "wounds": 3}},
    }
    game = start()
    gm, (tallow, sheet) = game.gm(), game.player("Tallow")
    dialog = tallow.dialog

    button(sheet, "Treat").click()
    expect(dialog.get_by_role("alert")).to_contain_text("Tallow is not hurt")
    assert dialog.get_by_label("Patient").locator("option").all_inner_texts() == [
        "Yourself", "Vesper", "Moth", "Kestrel"
    ]  # fmt: skip
    dialog.get_by_label("Patient").select_option(label="Moth")
    dialog.get_by_label("Treatment").select_option("surgery")
    expect(dialog).to_contain_text("Timeframe: 1 h")
    tallow.shoot("treat-dialog")
    tallow.submit()
    gm.expect_state("Moth", damage=15, wounds=2)

    button(sheet, "Options for Treat").click()
    dialog.get_by_label("Patient").select_option(label="Moth")
    dialog.get_by_label("Treatment").select_option("vat")
    expect(tallow.submit()).to_contain_text("Whole again after 4 h in the vat")
    button(gm.light, "Let time pass").click()
    gm.submit()
    gm.expect_state("Moth", damage=0, wounds=0, stress=4)

    bridge.script({"target0.roll": [70]})
    button(sheet, "Mind…").click()
    dialog.get_by_label("Patient").select_option(label="Moth")
    choose(dialog, "Psychosurgery")
    dialog.get_by_label("Stress value").fill("1")
    dialog.get_by_label("Prepares for therapy").check()
    tallow.shoot("mind-dialog")
    expect(tallow.submit()).to_contain_text("Holds for good")
    button(sheet, "Mind…").click()
    dialog.get_by_label("Patient").select_option(label="Moth")
    expect_told(tallow.submit(), "Prepared by psychosurgery +30", "Takes 5 h", "5 stress shed")
    gm.expect_state("Moth", stress=0)


def test_a_psychic_stab_costs_strain_and_moxie_can_resist_it(start, world, bridge):
    """EP-PSI-2 to 7. Between two asyncs a touch becomes close range, so nobody has to be caught."""
    arm(named(world["actors"], "Fixer"), "psi-level-2", "psychic-stab", psi_assault=50)
    game = start()
    gm, (vesper, sheet) = game.gm(), game.player("Vesper")
    bridge.script({"actor0.roll": [21, 20], "target0.resist": [70, 52], "actor0.strain0.0": [4, 2]})

    with budget(2, gm, vesper):
        vesper.target("Fixer")
        card = vesper.fire(sheet, "Psychic Stab")

    expect_told(card, "It works", "2 strain")
    expect(part(card, "Fixer")).to_have_text("70 Fixer Wounded")
    gm.expect_state("Fixer", damage=7, wounds=1)
    gm.expect_state("Vesper", damage=2)

    gm.target("Vesper")
    gm.fire(gm.open_hud("Fixer"), "Psychic Stab")
    vesper.expect_state("Vesper", damage=2 + 7)
    vesper.shoot("psi-duel")
    button(vesper.cards.last, "Moxie: flip to 25").click()
    expect(part(vesper.cards.last, "Vesper")).to_contain_text("Resists")
    vesper.expect_state("Vesper", damage=2, moxie=1)
    vesper.expect_state("Fixer", damage=7 + 1)


def test_a_sustained_sleight_hampers_until_it_is_ended_and_a_synthmorph_has_none(game, bridge):
    """EP-PSI-1, 3 and 5."""
    gm, (vesper, sheet) = game.gm(), game.player("Vesper")
    vesper.target("Guard 3")
    sheet.get_by_role("button", name="Empathic Scan", exact=True).click()
    vesper.dialog.get_by_label("Distance").fill("6")
    vesper.dialog.get_by_label("Willing target").check()
    expect(vesper.dialog).to_contain_text("Beyond close range −10")
    expect(vesper.submit()).to_contain_text("Empathic Scan, sustained")
    vesper.fire(sheet, "Cognitive Boost")

    expect(button(sheet, "Cognition 20")).to_be_visible()
    card = vesper.new_card(button(sheet, "Perception").click)
    expect(card).to_contain_text("Sustaining 1 sleight −10")
    vesper.shoot("psi-sustained")
    button(sheet, "End: Empathic Scan").click()
    expect(sheet).not_to_contain_text("Sustaining")

    sheet.get_by_role("button", name="Empathic Scan", exact=True).click()
    vesper.dialog.get_by_label("Distance").fill("6")
    vesper.dialog.get_by_label("Willing target").check()
    vesper.submit()
    expect(sheet).to_contain_text("Sustaining")
    for conditions in (["unconscious"], []):
        # A toggle goes by the icon, which the relay writes after the condition.
        gm.settle()
        gm.on_actor(
            "Vesper", "async (a) => void await a.toggleStatusEffect('epbridge_unconscious')"
        )
        vesper.expect_state("Vesper", conditions=conditions)
    expect(button(sheet, "End: Empathic Scan")).to_have_count(0)

    rolled = bridge.rolled()
    gm.on_actor(
        "Vesper",
        "async (a) => void await a.items.contents[0].update({'system.kind': 'synthmorph'})",
    )
    sheet.get_by_role("button", name="Cognitive Boost", exact=True).click()
    expect(vesper.dialog.get_by_role("alert")).to_contain_text("must resleeve into a biomorph")
    assert bridge.rolled() == rolled


@pytest.mark.long
def test_a_sleight_and_an_intrusion_take_their_rarer_options(game):
    gm = game.gm()
    sheet = gm.open_sheet("Vesper")
    gm.target("Fixer")

    gm.open_attack(sheet, "Psychic Stab").get_by_text("More options").click()
    gm.dialog.get_by_label("Distance").fill("0")
    gm.dialog.get_by_label("Already touching").check()
    gm.dialog.locator("[name=resist_modifier]").fill("25")
    expect(part(gm.submit(), "Fixer")).to_contain_text("Modifier +25")

    button(sheet, "Hack…").click()
    gm.dialog.get_by_text("More options").click()
    gm.dialog.locator("[name=skill]").select_option("deception")
    expect(part(gm.submit(), "Vesper")).to_contain_text("Deception")


def test_an_intruder_is_spotted_hunted_and_locked_out(game, bridge):
    """EP-MESH-1 to 4, 6 and 7."""
    gm, (moth, sheet) = game.gm(), game.player("Moth")
    bridge.script({"actor0.roll": [21, 12, 65, 65], "actor0.duel0": [20], "target0.duel0": [10]})

    with budget(4, gm, moth):
        moth.target("Fixer")
        button(sheet, "Hack…").click()
        expect(moth.dialog.get_by_label("System", exact=True)).to_be_focused()
        moth.page.keyboard.type("Dock doors")
        expect(moth.dialog).to_contain_text("Monitored")
        moth.shoot("intrusion-dialog")
        card = moth.submit()

    expect_told(card, "Inside: Spotted", "Takes 8 min")
    expect(part(card, "Fixer")).not_to_contain_text("Infosec")
    button(sheet, "Dock doors Spotted").click()
    moth.dialog.get_by_label("Operation").select_option("alter")
    expect(moth.dialog.get_by_label("Operation")).not_to_contain_text("lockout")
    expect_told(moth.submit(), "Spotted −10", "Target number 40", "It works")

    own = gm.open_sheet("Moth")

    def strike_back(operation):
        button(own, "Dock doors").click()
        gm.dialog.get_by_label("Operation").select_option(operation)

    strike_back("lockout")
    expect(gm.dialog.get_by_role("alert")).to_contain_text("Have the monitor hunt")
    gm.dialog.get_by_label("Operation").select_option("hunt")
    expect(gm.submit()).to_contain_text("Now Locked")
    expect(button(sheet, "Dock doors Locked")).to_be_visible()
    moth.shoot("intrusion")
    strike_back("lockout")
    expect(gm.submit()).to_contain_text("Thrown out")
    expect(button(sheet, "Dock doors")).to_have_count(0)
    button(gm.cards.last, "Undo all").click()

    button(sheet, "Dock doors Locked").click()
    moth.dialog.get_by_label("Operation").select_option("leave")
    expect(moth.dialog.locator(".ep-main")).to_have_text("Apply")
    expect(moth.submit()).to_contain_text("Logs off")
    expect(button(sheet, "Dock doors")).to_have_count(0)


def test_a_dead_character_comes_back_from_a_backup(game, bridge):
    """EP-SLV-1 and 5, in French."""
    gm, (moth, sheet) = game.gm(), game.player("Moth", lang="fr")
    anxiety = {"kind": "derangement", "what": "anxiety", "level": 1}
    gm.edit("Moth", {"system.stress": 2, "system.lasting.saved": anxiety})
    show(sheet, "État")
    moth.new_card(button(sheet, "Sauvegarder").click)
    gm.settle()
    gm.reload()
    gm.expect_light("green")
    gm.edit("Moth", {"system.stress": 20, "system.traumas": 2, "system.lasting.later": anxiety})
    gm.deal(45, "Moth")

    button(sheet, "Restaurer").click()
    expect(moth.dialog.get_by_role("alert")).to_contain_text("mort ou détruit")
    button(moth.dialog, "Un autre morphe").click()
    button(moth.page.locator(".ep-catalog"), "Ajouter Exalt").click()
    expect(moth.dialog).to_have_count(1)
    expect(moth.dialog).to_contain_text("Intégration")
    moth.shoot("resleeve-fr")
    expect(moth.submit()).to_contain_text("Restauré depuis une sauvegarde")

    gm.expect_state("Moth", damage=0, bar=35, stress=2 + 2, traumas=0)
    ended = "({ system: { lasting } }) => [lasting.saved.ended, lasting.later.ended]"
    assert gm.on_actor("Moth", ended) == [False, True]
    gm.amend(gm.cards.last, lambda dialog: dialog.get_by_label("Unsure whether").check())
    gm.expect_state("Moth", stress=2 + 4)
    button(gm.cards.last, "Undo").click()
    gm.expect_state("Moth", damage=45, stress=20, traumas=2)
    gm.expect_icons("Moth", "dead")


def test_a_fork_with_no_token_is_merged_back_by_a_friend(game):
    """EP-SLV-6."""
    gm, (tallow, sheet) = game.gm(), game.player("Tallow")
    original = gm.open_sheet("Moth")
    show(original, "State")
    expect(gm.new_card(button(original, "Make a fork").click)).to_contain_text("Moth (fork)")
    gm.expect_state("Moth (fork)", stress=2)
    button(gm.light, "Let time pass").click()
    gm.submit()

    button(sheet, "Mind…").click()
    choose(tallow.dialog, "Merging forks")
    tallow.dialog.locator("[name=subject]").select_option(label="Moth (fork)")

    expect_told(tallow.submit(), "Apart for 1 day −10", "Merged cleanly")
    gm.expect_state("Moth", stress=3)
    gm.expect_state("Tallow", stress=0)


@pytest.mark.long
def test_the_demo_has_someone_for_each_part(start):
    world = json.loads(
        (shipped.DEMO / "world.json").read_bytes(),
        object_hook=lambda node: node["en"] if node.keys() == {"en", "fr"} else node,
    )
    world["users"][0]["_id"] = user_id("GM")
    gm = start(world).gm()
    vesper = gm.open_sheet("Vesper")
    button(vesper, "g-rep").click()
    expect(gm.submit()).to_contain_text("Networking: Criminals")
    gm.target("Fixer")
    expect(gm.fire(vesper, "Empathic Scan")).to_contain_text("Sense")
    gm.shoot("demo-campaign")
    button(vesper, "Resleeve…").click()
    expect(gm.submit()).to_contain_text("Resleeving: Synth")
    button(vesper, "Close").click()

    gm.deal(5, "Kestrel")
    gm.page.keyboard.press("Escape")
    moth = gm.open_sheet("Moth")
    gm.target("Kestrel")
    expect(gm.fire(moth, "Treat")).to_contain_text("Hardware: Robotics")
    gm.target("Dock AI")
    button(moth, "Hack…").click()
    expect_told(gm.submit(), "Dock AI’s system", "Infosec 40")


@pytest.mark.long
def test_every_dialog_fits_a_laptop_in_french_and_passes_axe(game):
    gm = game.gm(lang="fr", viewport=LAPTOP)
    gm.page.add_script_tag(path=AXE)
    gm.edit("Vesper", {"system.stress": 3})
    sheet, faults = gm.open_sheet("Vesper"), []
    kinds = ("treat][data-options", "sleight][data-options", "mind", "intrude", "favor", "resleeve")
    openers = [sheet.locator(f"[data-special={kind}]").first for kind in kinds]
    openers += [gm.light.locator(f"[data-open={tool}]") for tool in ("stress", "time")]

    for number, opener in enumerate(openers):
        opener.click()
        if opener is openers[5]:
            button(gm.dialog, "Ajouter Exalt").click()
            expect(gm.page.locator(".ep-catalog")).to_have_count(0)
        expect(gm.dialog.locator(".ep-forecast > *").first).to_be_visible()
        for fold in gm.dialog.locator(".ep-scroll summary").all():
            fold.click()
        expect(gm.dialog.locator(".ep-main")).to_be_in_viewport(ratio=1)
        assert "EPBRIDGE" not in gm.dialog.inner_html()
        faults += gm.dialog.evaluate(SERIOUS)
        gm.shoot(f"special-action-{number}-fr")
        gm.dialog.locator("[data-action=close]").click()
        expect(gm.dialog).to_have_count(0)

    assert faults == []
