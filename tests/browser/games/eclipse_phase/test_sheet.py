"""Making and editing a character, and the totals that follow."""

import re

import pytest
from playwright.sync_api import expect

from support.browser.game import button
from support.browser.sheets import type_into
from support.browser.world import ident, named, user_id


def test_a_new_character_has_a_body_bars_and_totals(game):
    gm = game.gm()
    gm.open_tab("actors").get_by_role("button", name="Create").click()
    gm.page.get_by_label("Name", exact=True).fill("Ash")
    gm.page.keyboard.press("Enter")
    sheet = gm.page.locator(".ep-sheet")
    expect(sheet).to_be_visible()
    gm.page.evaluate("async () => void await Actor.create({name: 'Mook', type: 'epbridge.npc'})")

    gm.expect_state("Ash", bar=30, moxie=1)
    gm.expect_state("Mook", bar=30, moxie=0)
    bars = "({prototypeToken: p}) => [p.actorLink, p.bar1.attribute, p.sight.enabled]"
    assert gm.on_actor("Ash", bars) == [True, "derived.health", True]
    assert gm.on_actor("Mook", bars) == [False, "derived.health", False]
    gm.roll(sheet, "Somatics")
    expect(gm.cards).to_contain_text("SOM × 3 45")


def test_totals_follow_what_is_typed_and_any_can_be_typed_over(game):
    game.gm()
    player, sheet = game.player("Vesper")
    sheet.get_by_role("tab", name="Ego and skills").click()
    perception = sheet.get_by_label("Perception, Total")

    type_into(sheet.get_by_label("Intuition, Ego"), "40")
    expect(sheet.get_by_label("Intuition, Ego")).to_have_value("40")
    expect(perception).to_have_attribute("placeholder", "65")
    expect(sheet.get_by_label("Reflexes, Ego")).to_be_focused()

    sheet.get_by_label("New field or skill").select_option("pilot")
    sheet.get_by_label("Field or name").fill("Aéronefs")
    sheet.get_by_role("button", name="Add", exact=True).click()
    type_into(sheet.get_by_label("Pilot: Aéronefs, Points"), "20")
    type_into(sheet.get_by_label("Blades, Points"), "10")
    type_into(perception, "77")
    player.shoot("sheet-ego")

    sheet.get_by_role("tab", name="Roll").click()
    for total in ("Pilot: Aéronefs 35", "Blades 25", "Perception 77"):
        expect(sheet.locator(".ep-skills").get_by_role("button", name=total)).to_be_visible()

    sheet.get_by_role("tab", name="Ego and skills").click()
    type_into(perception, "")
    expect(perception).to_have_attribute("placeholder", "65")
    sheet.get_by_role("button", name="Delete Pilot: Aéronefs").click()
    player.page.get_by_role("button", name="Yes").click()
    expect(sheet.get_by_label("Pilot: Aéronefs, Points")).to_have_count(0)


def test_armour_layers_add_up_and_hamper(game):
    game.gm()
    player, sheet = game.player("Vesper")
    sheet.get_by_role("tab", name="Weapons and armour").click()
    pieces = sheet.get_by_role("region", name="Armour")
    for count, rating in enumerate(("6", "4"), start=1):
        sheet.get_by_role("button", name="Add armour").click()
        expect(pieces).to_have_count(count)
        type_into(pieces.last.get_by_label("Kinetic", exact=True), rating)

    expect(sheet.get_by_label("Kinetic armour")).to_have_attribute("placeholder", "10")
    expect(sheet).to_contain_text("2 layers of armour −20")
    player.shoot("sheet-body")

    pieces.last.get_by_label("Worn", exact=True).uncheck()
    expect(sheet.get_by_label("Kinetic armour")).to_have_attribute("placeholder", "6")
    expect(sheet).not_to_contain_text("layers of armour")


def test_damage_and_its_undo_stay_with_the_body_that_was_hit(game):
    gm, (player, sheet) = game.gm(), game.player("Vesper")
    game.bridge.script({"actor0.knockdown": [90]})
    card = gm.deal(8, "Vesper")
    sheet.get_by_role("tab", name="Morph").click()
    damage = sheet.get_by_label("Damage", exact=True)

    sheet.get_by_role("button", name="Add a morph").click()
    sheet.get_by_role("button", name="Use this morph").click()
    player.submit()
    expect(damage).to_have_value("0")
    gm.expect_icons("Vesper")
    type_into(damage, "5")
    gm.expect_state("Vesper", bar=25)
    card.get_by_role("button", name="Undo").click()

    expect(card).to_contain_text("Undone")
    expect(damage).to_have_value("5")
    sheet.get_by_role("button", name="Use this morph").click()
    player.submit()
    expect(damage).to_have_value("0")


def test_an_edit_to_the_base_actor_reaches_a_wounded_copy(game):
    gm = game.gm()
    gm.deal(4, "Guard 1")

    gm.edit("Guard", {"system.overrides.durability": 50})

    gm.expect_state("Guard 1", damage=4, bar=46)
    gm.expect_state("Guard 2", damage=0, bar=50)
    expect(gm.open_sheet("Guard 2").locator(".ep-names")).to_contain_text("Guard 2")


def test_a_glance_shows_no_numbers_and_an_observer_cannot_roll(start, world):
    named(world["actors"], "Fixer")["ownership"][user_id("Vesper")] = 1
    named(world["actors"], "Moth")["ownership"][user_id("Vesper")] = 2
    game = start()
    game.gm()
    player = game.join("Vesper")

    glance = player.open_sheet("Fixer")
    expect(glance.locator(".window-content")).to_have_text("Fixer")
    glance.get_by_role("button", name="Close").click()
    sheet = player.open_sheet("Moth")

    expect(sheet.get_by_role("button", name="Perception")).to_be_disabled()
    sheet.get_by_role("tab", name="Ego and skills").click()
    expect(sheet.get_by_label("Perception, Points")).to_be_disabled()


DROP_IMPLANT = """async (sheet) => {
  const implant = { name: "Gills", type: "epbridge.gear", system: { kind: "implant", morph: "x" } };
  const { uuid } = await Item.create(implant);
  const dataTransfer = new DataTransfer();
  dataTransfer.setData("text/plain", JSON.stringify({ type: "Item", uuid }));
  sheet.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def test_an_implant_dropped_from_elsewhere_goes_into_the_morph_in_use(game):
    gm = game.gm()
    gm.on_actor("Vesper", "async ({ sheet }) => void await sheet.render({ force: true })")

    gm.page.locator(".ep-sheet").evaluate(DROP_IMPLANT)

    gear = "Object.values(game.actors.getName('Vesper').system.gear)"
    gm.page.wait_for_function(f"{gear}.length")
    places = gm.page.evaluate(f"{gear}.map(({{ holder, morph }}) => [holder, morph])")
    assert places == [["morph", ident("morph")]]


def test_an_item_dropped_on_a_token_goes_to_that_copy_alone(game):
    gm = game.gm()
    button(gm.open_tab("settings"), "Eclipse Phase catalogue").click()
    catalog = gm.page.locator(".ep-catalog")
    catalog.evaluate("({ id }) => foundry.applications.instances.get(id).setPosition({ left: 0 })")

    catalog.get_by_role("searchbox").fill("hardened skeleton")
    button(catalog, "Add Hardened Skeleton").drag_to(gm.token("Guard 2"))

    expect(gm.notices).to_contain_text("Guard 2 now has Hardened Skeleton")
    gm.expect_state("Guard 2", bar=35)
    gm.expect_state("Guard 1", bar=30)

    catalog.get_by_role("searchbox").fill("synth")
    button(catalog, "Add Synth").first.drag_to(gm.token("Guard 2"))
    expect(gm.page.locator(".ep-long-dialog")).to_contain_text("Integration")


def test_every_page_is_in_french(game):
    game.gm()
    player, sheet = game.player("Vesper", lang="fr", viewport={"width": 1366, "height": 768})
    for number, tab in enumerate(sheet.get_by_role("tab").all()):
        tab.click()
        expect(tab).to_have_attribute("aria-selected", "true")
        assert "EPBRIDGE" not in sheet.inner_html()
        player.shoot(f"french-{number}")
    sheet.get_by_role("tab", name="Jets").click()
    player.target("Fixer")

    dialog = player.open_options(sheet, "Subterfuge")
    dialog.get_by_text("Plus d’options").click()

    expect(dialog).to_contain_text("51 % de chances de réussite")
    assert "EPBRIDGE" not in dialog.inner_html()
    player.shoot("french-dialog")


def expect_moxie(screen, name, value, stat):
    screen.expect_state(name, moxie=value)
    assert screen.on_actor(name, "(actor) => actor.system.moxie.max") == stat


def test_spent_moxie_stays_spent_when_the_stat_changes_and_an_undo_gives_it_back(game):
    gm, (player, sheet) = game.gm(), game.player("Vesper")
    game.bridge.script({"actor0.roll": [71]})
    card = gm.new_card(lambda: player.roll(sheet, "Perception"))
    sheet.get_by_role("tab", name="Ego and skills").click()
    stat = sheet.get_by_label("Moxie stat")

    type_into(stat, "3")
    expect_moxie(player, "Vesper", 3, 3)
    player.cards.last.get_by_role("button", name=re.compile("flip", re.IGNORECASE)).click()
    expect_moxie(player, "Vesper", 2, 3)
    type_into(stat, "+2")
    expect_moxie(player, "Vesper", 4, 5)
    type_into(stat, "4")
    expect_moxie(player, "Vesper", 3, 4)

    game.settle()
    button(card, "Undo").click()
    expect_moxie(player, "Vesper", 4, 4)
    type_into(sheet.locator("[data-path='system.moxie.value']"), "1")
    expect_moxie(player, "Vesper", 1, 4)
    type_into(stat, "2")
    expect_moxie(player, "Vesper", 0, 2)


@pytest.mark.long
def test_each_token_of_an_npc_keeps_what_it_has_spent_when_their_stat_changes(game):
    gm = game.gm()
    sheet = gm.open_sheet("Guard")
    sheet.get_by_role("tab", name="Ego and skills").click()
    type_into(sheet.get_by_label("Moxie stat"), "4")
    expect_moxie(gm, "Guard 1", 4, 4)
    gm.edit("Guard 1", {"system.moxie.value": 3})

    type_into(sheet.get_by_label("Moxie stat"), "2")

    expect_moxie(gm, "Guard 1", 1, 2)
    expect_moxie(gm, "Guard 2", 2, 2)


def add_skill(sheet, skill, field):
    sheet.get_by_label("New field or skill").select_option(skill)
    sheet.get_by_role("textbox", name="Field or name", exact=True).fill(field)
    sheet.get_by_role("button", name="Add", exact=True).click()


def expect_led_to(screen, sheet, name):
    """The user is told that the skill is there already, and its row is put before them."""
    expect(screen.notices).to_contain_text(f"{name} is already on this sheet")
    points = sheet.locator("tr:focus").get_by_label(f"{name}, Points")
    expect(points).to_be_in_viewport()


def test_a_skill_cannot_be_added_twice_however_it_is_typed(game):
    game.gm()
    player, sheet = game.player("Vesper")
    sheet.get_by_role("tab", name="Ego and skills").click()
    own = "(actor) => actor.toObject().system.skills"
    add_skill(sheet, "pilot", "Aéronefs légers")
    type_into(sheet.get_by_label("Pilot: Aéronefs légers, Points"), "20")
    for skill, field in [("interest", "Aéronefs légers"), ("custom", "C"), ("custom", "C++")]:
        add_skill(sheet, skill, field)
        expect(sheet.get_by_label(f"{field}, Points").first).to_be_attached()
    add_skill(sheet, "custom", "Œnologie")
    expect(sheet.get_by_label("Œnologie, Points")).to_be_attached()
    before = player.on_actor("Vesper", own)
    assert len(before) == 8

    sheet.locator("[data-draft=search]").fill("fray")
    add_skill(sheet, "pilot", " aeronefs  LEGERS")
    expect_led_to(player, sheet, "Pilot: Aéronefs légers")
    player.shoot("sheet-skill-twice")
    add_skill(sheet, "custom", "oenologie")
    expect_led_to(player, sheet, "Œnologie")
    add_skill(sheet, "custom", "unarmed combat")
    expect_led_to(player, sheet, "Unarmed Combat")
    add_skill(sheet, "custom", "Pilot (aéronefs légers)")
    expect_led_to(player, sheet, "Pilot: Aéronefs légers")
    add_skill(sheet, "custom", "medicine")
    expect(player.notices).to_contain_text("Medicine is learned one field at a time")
    expect(sheet.get_by_label("New field or skill")).to_have_value("medicine")
    assert player.on_actor("Vesper", own) == before


def test_a_field_cannot_be_renamed_as_another_and_keeps_its_points(game):
    gm = game.gm()
    fields = {
        "pilot_air": {"field": "Aircraft", "points": 20},
        "pilot_space": {"field": "Spacecraft", "points": 30},
    }
    gm.edit("Vesper", {"system.skills": fields})
    sheet = gm.open_sheet("Vesper")
    sheet.get_by_role("tab", name="Ego and skills").click()
    space = sheet.locator("[data-path='system.skills.pilot_space.field']")

    type_into(space, "air-craft")
    expect_led_to(gm, sheet, "Pilot: Aircraft")
    expect(space).to_have_value("Spacecraft")
    type_into(space, " ")
    expect(gm.notices).to_contain_text("Type the field")
    expect(space).to_have_value("Spacecraft")
    type_into(space, "SPACECRAFT")
    expect(sheet.get_by_label("Pilot: SPACECRAFT, Points", exact=True)).to_have_value("30")
    expect(sheet.get_by_label("Pilot: Aircraft, Points")).to_have_value("20")
