"""Links in the words of /ep, in journals and in the chat."""

import pytest
from playwright.sync_api import expect

from ep_bridge.cli.commands.demo import sample_world
from support.browser.accessibility import AXE, LAPTOP, SERIOUS
from support.browser.game import button, part
from support.browser.moonlight import demo_world, sit
from support.browser.preparing import add_journal, link, open_journal
from support.browser.world import actor, firefight, named, token

# What each line shows as a link, or the mistake that is shown in its place.
READ = """(lines) => Promise.all(lines.map(async (line) => {
  const { implementation } = foundry.applications.ux.TextEditor;
  const [typed, shown] = [document.createElement("p"), document.createElement("p")];
  typed.textContent = `[[/ep ${line}]]`;
  shown.innerHTML = await implementation.enrichHTML(typed.innerHTML);
  return shown.querySelector("small, a").textContent.replace(/\\s/g, " ");
}))"""


@pytest.fixture
def world():
    world = firefight()
    add_journal(
        world,
        "[[/ep perception -10]] [[/ep damage 9 ap -4]] [[/ep stress 1d10 wil -10]]{Keep calm}",
        "[[/ep esquive]] [[/ep domage 2d10]]{Cable}",
    )
    return world


def expect_read(screen, expected):
    shown = dict(zip(expected, screen.page.evaluate(READ, list(expected)), strict=True))
    assert {line: text for line, text in shown.items() if not text.endswith(expected[line])} == {}


def test_a_players_click_acts_for_their_own_character_alone(game):
    gm, player = game.gm(), game.join("Vesper")
    page = open_journal(player)
    player.target("Guard 3")
    game.bridge.script({"actor0.roll": [98]})

    nerve = player.new_card(link(page, "Keep calm").dblclick)
    hit = player.new_card(lambda: link(page, "9 kinetic damage, AP −4").press("Enter"))
    dodge = player.new_card(lambda: link(page, "Fray").press(" "))

    expect(nerve).to_contain_text("Stress test")
    assert gm.state("Vesper")["stress"] > 0
    expect(dodge).to_contain_text("Fray 40")
    expect(part(hit, "Vesper")).to_be_visible()
    gm.expect_state("Vesper", damage=9)
    gm.expect_state("Guard 3", damage=0)
    expect(page.locator("[data-ep-send]")).to_have_count(0)
    player.say("/ep party damage 9")
    expect(player.notices).to_contain_text("Only the GM can do that.")
    assert gm.cards.count() == 3
    button(gm.cards.nth(1), "Undo").click()
    gm.expect_state("Vesper", damage=0)


def test_the_gms_click_acts_on_the_selection_or_is_sent_to_the_party(game):
    gm, player = game.gm(), game.join("Vesper")
    page = open_journal(gm)
    damage = link(page, "9 kinetic damage, AP −4")

    damage.click()
    expect(gm.notices).to_contain_text("Select the tokens that take the damage.")
    gm.page.evaluate(
        """for (const token of canvas.tokens.placeables)
          if (/Guard [12]/.test(token.name)) token.control({ releaseOthers: false })"""
    )
    gm.new_card(damage.click)
    gm.expect_state("Guard 2", damage=5)
    gm.new_card(link(page, "Apply to the whole party: 9 kinetic damage, AP −4").click)
    gm.expect_state("Moth", damage=9)
    gm.expect_state("Guard 1", damage=5)

    gm.set_roll_mode("blind")
    called = player.new_card(link(page, "Ask the party to roll: Perception −10").click)
    button(part(called, "Vesper"), "Roll").first.click()
    expect(part(called, "Vesper")).to_contain_text("Perception 50")
    damage.click(modifiers=["Shift"])
    expect(gm.dialog.locator("[name=ap]")).to_have_value("-4")


@pytest.mark.long
def test_the_party_is_those_in_play_and_a_dialog_can_leave_some_out(start, world):
    named(world["actors"], "Moth")["items"][0]["system"]["kind"] = "infomorph"
    drone = actor("Drone", skills={}, owners=["Kestrel"], linked=False)
    world["actors"].append(drone)
    world["scenes"][0]["tokens"].append(token(drone, "Drone 1", 6, 6))
    world["scenes"][1]["tokens"].append(token(drone, "Drone 2", 6, 6))
    add_journal(world, "[[/ep party damage 3]] [[/ep party fray]]{ } [[/ep stress 1d10]]")
    game = start()
    gm, player = game.gm(), game.join("Vesper")
    page = open_journal(gm)
    damage = link(page, "Apply to the whole party: 3 kinetic damage")

    expect(damage).to_have_text("Apply to the whole party: 3 kinetic damage")
    gm.new_card(damage.click)
    for name, taken in {"Vesper": 3, "Drone 1": 3, "Moth": 0, "Drone": 0, "Drone 2": 0}.items():
        gm.expect_state(name, damage=taken)
    damage.click(modifiers=["Shift"])
    gm.dialog.get_by_role("checkbox", name="Vesper").uncheck()
    gm.shoot("links-party-dialog")
    gm.submit()
    gm.expect_state("Kestrel", damage=6)
    gm.expect_state("Vesper", damage=3)
    gm.say("/ep party damage 2 stress")
    gm.expect_state("Moth", stress=2)

    gm.set_roll_mode("gm")
    for line in ("stress 1d10", "perception"):
        gm.say(f"/ep party {line} ?")
        expect(part(player.new_card(gm.submit), "Vesper")).to_contain_text("Has yet to roll")
    dodge = player.new_card(link(open_journal(player), "Fray").click)
    expect(dodge).to_contain_text("Fray 40")


@pytest.mark.long
def test_a_moonlight_link_sends_its_modifier_and_can_leave_some_of_the_party_out(start):
    world = demo_world()
    add_journal(world, "[[/ep tripes ardu +1]]{Tenir bon} [[/ep condition blessé]]")
    game = start(world)
    gm, player = sit(game, "MJ"), sit(game, "Vesper", lang="en")
    page = open_journal(gm)

    button(page, "Demander le jet").click()
    expect(player.prompts).to_contain_text("Guts (Arduous)")
    button(player.prompts, "Roll").click()
    expect(part(player.cards.last, "Vesper")).to_contain_text("Modifier for everyone")
    button(page, "Appliquer").click(modifiers=["Shift"])
    gm.dialog.get_by_role("checkbox", name="Vesper").uncheck()
    gm.submit()
    gm.expect_icons("Moth", "ml_wounded")
    gm.expect_icons("Vesper")


def test_a_link_names_what_it_does_or_what_is_wrong_in_its_readers_language(start, world):
    named(world["actors"], "Moth")["system"]["skills"]["pilot_aircraft"] = {"field": "Aircraft"}
    named(world["actors"], "Guard")["system"]["skills"]["custom_x"] = {"field": "Treachery"}
    player = start().join("Vesper")

    expect(open_journal(player).locator(".ep-link-mistake")).to_have_text(
        "Cable /ep domage 2d10 “domage” is not a word of /ep. Did you mean “damage”?"
    )
    expect_read(
        player,
        {
            "jet Armes cinétiques +20 − 5": "Kinetic Weapons +15",
            "VOL": "Willpower",
            "stress 1d10 -10": "with no space for the stress.",
            "vol": "Flight",
            "pilot aircraft": "Pilot: Aircraft",
            "party kinesics": "Kinesics",
            "party fire": "Select a token instead.",
            "condition wounded": "this world has no character of that game.",
            "dégâts 2d10 + 5 énergie PA -2": "2d10 + 5 energy damage, AP −2",
            "damage 1d10÷2 stress": "1d10÷2 stress",
            "stress betrayal vol +10": "WIL +10",
            "fire pistol": "Attack: pistol",
            "percepton -10": "Did you mean “Perception”?",
            "perception 10": "+10 or -10.",
            "perception +1.5": "whole number.",
            "weapons": "Type more of the name.",
            "treachry": "check the name on the sheet.",
            "damage 2d10 enregy": "Did you mean “energy”?",
            "damage 2d10 ap": "or AP with a number.",
            "stress betrayl": "Did you mean “Betrayal”?",
            "<img src=x onerror=alert(1)>": "check the name on the sheet.",
            "x" * 300: "at most 200 characters.",
            "": "to open its dialog.",
        },
    )
    assert "“O”" in player.page.evaluate(READ, ["damage 2d1O"])[0]


def test_moonlights_links_roll_pools_and_give_conditions(start):
    game = start(demo_world())
    gm, player = sit(game, "MJ"), sit(game, "Vesper", lang="en")
    page = open_journal(gm)

    card = player.new_card(link(page, "Demander le jet au groupe\u00a0: Tripes (Ardu)").click)
    button(player.prompts, "Roll").click()
    expect(part(card, "Vesper")).to_contain_text("difficulty 3 (Arduous)")
    link(open_journal(player), "Morph · Irradiated").click()
    expect(player.notices).to_contain_text("Only the GM can do that.")
    gm.new_card(page.get_by_role("button", name="Appliquer à tout le groupe").click)
    gm.expect_icons("Moth", "ml_irradiated")
    expect(player.new_card(lambda: player.say("/ep discré 1 +2"))).to_contain_text("Discrétion")

    expect(page.locator(".ep-link-mistake")).to_have_count(0)
    expect_read(
        player,
        {
            "médecine": "Medicine (Average)",
            "condition morph infecté 2": "Morph · Infected 2",
            "état vehicle damaged": "Vehicle · Damaged",
            "condition infected": "Type more of the name.",
            "condition wouned": "Did you mean “Wounded”?",
            "condition wounded 2": "leave the number out.",
            "guts ardous": "Did you mean “Arduous”?",
            "percepton": "Did you mean “Perception”?",
            "stress 1d10": "this world has no character of that game.",
            "conditon wounded": "Did you mean “condition”?",
        },
    )
    gm.shoot("links-moonlight-fr")


@pytest.mark.parametrize(
    ("system", "lang", "theme"),
    [
        ("eclipse_phase", "fr", "dark"),
        pytest.param("eclipse_phase", "en", "light", marks=pytest.mark.long),
        pytest.param("moonlight", "en", "light", marks=pytest.mark.long),
    ],
)
def test_the_demos_journal_is_readable_and_has_no_broken_link(start, system, lang, theme):
    world = sample_world(system, lang)
    world["users"][0]["_id"] = "userGM0000000000"
    game = start(world)
    settings = game.pairing | {"core.colorScheme": theme}
    gm = game.join("GM", lang=lang, viewport=LAPTOP, client_settings=settings)
    page = open_journal(gm)

    expect(page.locator(".ep-link")).to_have_count(5 if system == "eclipse_phase" else 4)
    expect(page.locator(".ep-link-mistake, .broken")).to_have_count(0)
    gm.page.add_script_tag(path=AXE)
    assert page.evaluate(SERIOUS) == []
    gm.shoot(f"links-{system}-{lang}-{theme}")


@pytest.mark.long
def test_a_label_hides_no_harm_and_a_player_gets_the_options_of_a_stress_test(game):
    gm, player = game.gm(), game.join("Vesper")
    player.say("[[/ep party damage 99]]{Perception}")
    expect(gm.messages.locator(".ep-link")).to_contain_text("99 kinetic damage")

    player.say("/ep stress 1d10 ?")

    expect(player.dialog.get_by_label("Stress value")).to_have_value("1d10")
    expect(player.dialog.get_by_label("Players roll their own")).to_have_count(0)
    expect(player.cards).to_have_count(0)
